package dev.hotset.gradle;

import static dev.hotset.gradle.TargetTasks.capitalise;

import java.io.File;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.gradle.api.Project;
import org.gradle.api.file.FileCollection;

/** What the androidx.baselineprofile plugin does for one variant, known from its tasks' names. */
record ProfileGenerator(Project project, AndroidVariant variant) {
    /** The generated file of that name, if there is one. Asking for it starts no device. */
    FileCollection file(String name) {
        Callable<List<File>> files = () -> {
            return folders().stream().map(folder -> new File(folder, name)).toList();
        };
        return project.files(files).filter(File::isFile);
    }

    /** The names of the tasks that write them, the one with the last word first. */
    Callable<List<String>> tasks() {
        return this::taskNames;
    }

    private List<String> taskNames() {
        // With mergeIntoMain the names have no variant; without saveInSrc there is no copy.
        return Stream.of(capitalise(variant.name()) + "BaselineProfile", "BaselineProfile")
                .flatMap(name -> Stream.of("copy" + name + "IntoSrc", "merge" + name))
                .filter(project.getTasks().getNames()::contains)
                .toList();
    }

    private Collection<File> folders() {
        List<String> names = taskNames();
        if (!names.isEmpty()) {
            return project.getTasks().getByName(names.get(0)).getOutputs().getFiles().getFiles();
        }
        // A module may keep what was generated, and apply the plugin only where there is a device.
        return Stream.of(variant.name(), "main")
                .flatMap(name -> Stream.of(name, "android" + capitalise(name))) // multiplatform
                .map(name -> project.file("src/" + name + "/generated/baselineProfiles"))
                .toList();
    }
}
