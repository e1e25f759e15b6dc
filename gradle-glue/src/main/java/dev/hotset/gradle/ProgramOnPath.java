package dev.hotset.gradle;

import java.io.File;
import java.nio.file.Files;
import java.util.Arrays;
import org.gradle.api.provider.ValueSource;
import org.gradle.api.provider.ValueSourceParameters;

/** The hotset on PATH. The configuration cache depends on what is found, not on PATH itself. */
public abstract class ProgramOnPath implements ValueSource<String, ValueSourceParameters.None> {
    @Override
    public String obtain() {
        String name = File.separatorChar == '\\' ? "hotset.exe" : "hotset";
        String path = System.getenv("PATH");
        return path == null ? null : Arrays.stream(path.split(File.pathSeparator))
                .map(folder -> new File(folder, name))
                .filter(file
                        -> file.isAbsolute() && file.isFile() && Files.isExecutable(file.toPath()))
                .map(File::getPath)
                .findFirst()
                .orElse(null);
    }
}
