package dev.hotset.gradle;

import java.io.File;
import java.util.List;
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

    /** Holds rules alone, since the Android plugin parses whatever is in a folder of profiles. */
    @OutputDirectory
    public abstract DirectoryProperty getOutputDirectory();

    @Internal
    public Provider<RegularFile> getBaselineRules() {
        return getOutputDirectory().file(BASELINE);
    }

    @Inject
    protected abstract FileSystemOperations getFileSystem();

    @TaskAction
    void supply() {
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
