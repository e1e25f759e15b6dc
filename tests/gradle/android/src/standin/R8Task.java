package standin;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import javax.inject.Inject;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.FileSystemOperations;
import org.gradle.api.tasks.InputDirectory;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.TaskAction;

/** Copies the prebuilt app, and writes down the rules that it was given. */
public abstract class R8Task extends ArtProfileTask {
    /** The size of nothing, that of its zlib stream, and the stream. */
    private static final String NO_BODY = "\0\0\0\0\10\0\0\0x\1\3\0\0\0\0\1";

    @InputFiles
    public abstract ConfigurableFileCollection getStartupRules();

    @InputDirectory
    public abstract DirectoryProperty getPrebuilt();

    @Inject
    protected abstract FileSystemOperations getFileSystem();

    @Override
    @TaskAction
    void run() throws IOException {
        getFileSystem().sync(spec -> spec.from(getPrebuilt()).into(getOutput()));
        join("startup.txt", getStartupRules(), Syntax::r8Accepts);
        String rules = join("rules.txt", getRules(), Syntax::profgenAccepts);
        // CompileArtProfileTask asks only whether the file exists. Other profiles are prebuilt.
        if (rules != null && rules.lines().allMatch(line -> line.matches("\\s*|#.*"))) {
            for (File apk : getOutput().get().dir("apk").getAsFileTree().matching(
                         files -> files.include("app-*.apk"))) {
                embedEmptyProfile(apk.toPath());
            }
        }
    }

    private static void embedEmptyProfile(Path apk) throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(apk, Map.of("noCompression", true))) {
            Path folder = Files.createDirectories(zip.getPath("assets/dexopt"));
            write(folder.resolve("baseline.prof"), "pro\0" + "010\0" + "\0");
            write(folder.resolve("baseline.profm"), "prm\0" + "002\0" + "\0\0");
        }
    }

    private static void write(Path file, String header) throws IOException {
        Files.writeString(file, header + NO_BODY, StandardCharsets.ISO_8859_1);
    }
}
