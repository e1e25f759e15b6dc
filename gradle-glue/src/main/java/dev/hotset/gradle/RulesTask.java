package dev.hotset.gradle;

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
    private static final String STARTUP = "startup-prof.txt";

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
        boolean wantsStartup = getStartupRules().getOrElse(false);
        if (!wantsStartup) {
            getFileSystem().delete(spec -> spec.delete(startup));
        }
        if (getReference().isPresent()) {
            getFileSystem().copy(spec -> {
                spec.from(getReference()).rename(name -> BASELINE);
                spec.into(getOutputDirectory());
            });
            if (wantsStartup) {
                String reference = getReference().get().toString();
                hotset("convert", List.of(reference, "--to=startup", "--output=" + startup));
            }
            return;
        }
        List<String> words = commonFlags();
        words.add(getStoredName().get());
        words.addAll(spell("out", getTemporaryDir()));
        words.addAll(spell("emit", "text=" + getBaselineRules().get()));
        words.addAll(spell("emit", wantsStartup ? "startup=" + startup : null));
        hotset("export", words);
    }
}
