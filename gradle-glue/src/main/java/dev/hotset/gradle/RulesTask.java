package dev.hotset.gradle;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import javax.inject.Inject;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.FileSystemOperations;
import org.gradle.api.file.RegularFile;
import org.gradle.api.provider.Property;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.CacheableTask;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.Optional;
import org.gradle.api.tasks.OutputDirectory;
import org.gradle.api.tasks.TaskAction;

/** Writes the nearest record's rules, in source names, for R8. It reads nothing of the build. */
@CacheableTask
public abstract class RulesTask extends HotsetTask {
    static final String BASELINE = "baseline-prof.txt";
    /** Under any other name the Android plugin would take it for more baseline rules. */
    static final String STARTUP = "startup-prof.txt";

    @Input
    @Optional
    public abstract Property<Boolean> getStartupRules();

    @OutputDirectory
    public abstract DirectoryProperty getOutputDirectory();

    /**
     * The Android plugin's copy of the files that have rules. It parses whatever is in this folder,
     * and would compile and package a profile of an empty file too.
     */
    @OutputDirectory
    @Optional
    protected abstract DirectoryProperty getAndroidDirectory();

    @Internal
    public Provider<RegularFile> getBaselineRules() {
        return getOutputDirectory().file(BASELINE);
    }

    @Inject
    protected abstract FileSystemOperations getFileSystem();

    @TaskAction
    void supply() {
        write();
        if (getAndroidDirectory().isPresent()) {
            getFileSystem().delete(spec -> spec.delete(getAndroidDirectory().getAsFileTree()));
            getFileSystem().copy(spec -> {
                spec.from(
                        getOutputDirectory().files(BASELINE, STARTUP).filter(RulesTask::hasRules));
                spec.into(getAndroidDirectory());
            });
        }
    }

    /** Whether it is a file with more than blank lines and comments. */
    static boolean hasRules(File file) {
        if (!file.isFile()) {
            return false;
        }
        try (Stream<String> lines = Files.lines(file.toPath(), StandardCharsets.ISO_8859_1)) {
            return lines.map(String::strip)
                    .anyMatch(line -> !line.isEmpty() && line.charAt(0) != '#');
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void write() {
        RegularFile startup = getOutputDirectory().get().file(STARTUP);
        File exported = new File(getTemporaryDir(), "startup.txt");
        getFileSystem().delete(spec -> spec.delete(startup, exported));
        // Generators flag nearly every rule S, so those make a startup profile only on request.
        boolean takesFlagged = getStartupRules().getOrElse(false);
        if (getReference().isPresent()) {
            copyAs(BASELINE, getReference());
            if (takesFlagged) {
                String reference = getReference().get().toString();
                hotset("convert", List.of(reference, "--to=startup", "--output=" + startup));
            }
            return;
        }
        List<String> words = commonFlags();
        words.add(getStoredName().get());
        words.addAll(spell("out", getTemporaryDir()));
        words.addAll(spell("emit", "text=" + getBaselineRules().get()));
        words.addAll(spell("emit", takesFlagged ? "startup=" + startup : null));
        hotset("export", words);
        if (!getStartupRules().isPresent() && exported.isFile()) {
            copyAs(STARTUP, exported);
        }
    }

    private void copyAs(String name, Object file) {
        getFileSystem().copy(spec -> {
            spec.from(file).rename(old -> name);
            spec.into(getOutputDirectory());
        });
    }
}
