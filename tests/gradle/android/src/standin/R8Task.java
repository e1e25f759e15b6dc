package standin;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import javax.inject.Inject;
import org.gradle.api.DefaultTask;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.FileSystemOperations;
import org.gradle.api.tasks.InputDirectory;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.OutputDirectory;
import org.gradle.api.tasks.TaskAction;

/** Copies the prebuilt app, and writes down the rules that it was given. */
public abstract class R8Task extends DefaultTask {
    @InputFiles
    public abstract ConfigurableFileCollection getRules();

    @InputFiles
    public abstract ConfigurableFileCollection getStartupRules();

    @InputDirectory
    public abstract DirectoryProperty getPrebuilt();

    @OutputDirectory
    public abstract DirectoryProperty getOutput();

    @Inject
    protected abstract FileSystemOperations getFileSystem();

    @TaskAction
    void compile() throws IOException {
        getFileSystem().sync(spec -> spec.from(getPrebuilt()).into(getOutput()));
        join("rules.txt", getRules());
        join("startup.txt", getStartupRules());
    }

    /** As AGP's MergeFileTask does: one after the other, and none replaces another. */
    private void join(String name, Iterable<File> files) throws IOException {
        StringBuilder rules = new StringBuilder();
        for (File file : files) {
            if (file.isFile()) {
                Files.readAllLines(file.toPath()).forEach(line -> rules.append(line + "\n"));
            }
        }
        Files.writeString(getOutput().get().file(name).getAsFile().toPath(), rules);
    }
}
