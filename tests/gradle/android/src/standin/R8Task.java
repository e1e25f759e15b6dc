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

    @InputDirectory
    public abstract DirectoryProperty getPrebuilt();

    @OutputDirectory
    public abstract DirectoryProperty getOutput();

    @Inject
    protected abstract FileSystemOperations getFileSystem();

    @TaskAction
    void compile() throws IOException {
        getFileSystem().sync(spec -> spec.from(getPrebuilt()).into(getOutput()));
        StringBuilder rules = new StringBuilder();
        for (File file : getRules()) {
            rules.append(Files.readString(file.toPath()));
        }
        Files.writeString(getOutput().get().file("rules.txt").getAsFile().toPath(), rules);
    }
}
