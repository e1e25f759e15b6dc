package dev.hotset.gradle;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.InputDirectory;
import org.gradle.api.tasks.InputFile;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.Optional;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;

/** The finished build that a task reads. */
public abstract class App {
    @InputFiles
    @PathSensitive(PathSensitivity.NAME_ONLY)
    public abstract ConfigurableFileCollection getFiles();

    @InputFile
    @Optional
    @PathSensitive(PathSensitivity.NAME_ONLY)
    public abstract RegularFileProperty getMapping();

    /** An Android variant's APKs, whose names are known only once they are built. */
    @InputDirectory
    @Optional
    @PathSensitive(PathSensitivity.RELATIVE)
    protected abstract DirectoryProperty getApkFolder();

    /** The Android plugin's BuiltArtifactsLoader, which lists that folder. */
    @Internal
    protected abstract Property<Object> getApkLoader();

    List<String> paths() {
        if (getApkFolder().isPresent()) {
            return List.of(AndroidVariant.findApk(getApkLoader().get(), getApkFolder().get()));
        }
        return getFiles().getFiles().stream().map(File::getPath).toList();
    }

    List<String> flags() {
        List<String> flags = new ArrayList<>(HotsetTask.spell("app", paths()));
        flags.addAll(HotsetTask.spell("mapping", getMapping().getOrNull()));
        return flags;
    }
}
