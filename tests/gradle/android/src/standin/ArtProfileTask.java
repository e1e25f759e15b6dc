package standin;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.gradle.api.DefaultTask;
import org.gradle.api.GradleException;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.OutputDirectory;
import org.gradle.api.tasks.TaskAction;

/** Joins a variant's rules as rules.txt, and fails on one that profgen refuses. */
public abstract class ArtProfileTask extends DefaultTask {
    @InputFiles
    public abstract ConfigurableFileCollection getRules();

    @OutputDirectory
    public abstract DirectoryProperty getOutput();

    @TaskAction
    void run() throws IOException {
        join("rules.txt", getRules(), Syntax::profgenAccepts);
    }

    /**
     * As AGP's MergeFileTask does: one after the other, and none replaces another. Only if there
     * is no file at all is none written, and the result null.
     */
    final String join(String name, Iterable<File> files, Predicate<String> accepts)
            throws IOException {
        Path joined = getOutput().get().file(name).getAsFile().toPath();
        Files.deleteIfExists(joined);
        List<String> texts = new ArrayList<>();
        for (File file : files) {
            if (file.isFile()) {
                texts.add(Files.readString(file.toPath()));
            }
        }
        if (texts.isEmpty()) {
            return null;
        }
        String text = String.join("\n", texts);
        text.lines().filter(accepts.negate()).findFirst().ifPresent(line -> {
            throw new GradleException("Unable to parse a rule of " + name + ": " + line);
        });
        Files.writeString(joined, text);
        return text;
    }
}
