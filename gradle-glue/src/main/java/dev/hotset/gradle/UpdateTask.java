package dev.hotset.gradle;

import java.util.List;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.Directory;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.RegularFile;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.MapProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.CacheableTask;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.Nested;
import org.gradle.api.tasks.Optional;
import org.gradle.api.tasks.OutputDirectory;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.options.Option;

/** Runs `hotset update`. A run that records is never skipped: no cache can give a record back. */
@CacheableTask
public abstract class UpdateTask extends HotsetTask {
    @Nested
    public abstract App getApp();

    @InputFiles
    @PathSensitive(PathSensitivity.RELATIVE)
    public abstract ConfigurableFileCollection getFresh();

    @InputFiles
    @PathSensitive(PathSensitivity.RELATIVE)
    public abstract ConfigurableFileCollection getFreshStartup();

    @Input
    @Option(option = "record", description = "Writes the store.")
    public abstract Property<Boolean> getRecord();

    @Input
    @Optional
    @Option(option = "force", description = "Says compile, whatever the numbers.")
    public abstract Property<Boolean> getForce();

    @Input
    public abstract MapProperty<String, String> getEmit();

    @Input
    public abstract ListProperty<String> getArguments();

    @OutputDirectory
    public abstract DirectoryProperty getOutputDirectory();

    /** The AOT method list. It changes when the verdict is compile. */
    @Internal
    public Provider<RegularFile> getMethodList() {
        return getOutputDirectory().file("methods.txt");
    }

    /** The reference as a binary ART profile of the app. */
    @Internal
    public Provider<RegularFile> getReferenceProfile() {
        return getOutputDirectory().file("reference.prof");
    }

    /** It changes on a skip too, so a compile step should not take it as an input. */
    @Internal
    public Provider<RegularFile> getDecision() {
        return getOutputDirectory().file("decision.json");
    }

    @Override
    boolean canBeReused() {
        return super.canBeReused() && !getRecord().get() && getArguments().get().isEmpty();
    }

    @TaskAction
    void update() {
        Directory out = getOutputDirectory().get();
        List<String> words = commonFlags();
        words.add(getStoredName().get());
        words.addAll(getApp().flags());
        words.addAll(spell("fresh", getFresh().getFiles()));
        words.addAll(spell("fresh-startup", getFreshStartup().getFiles()));
        words.addAll(spell("out", out));
        getEmit().get().forEach(
                (format, name) -> words.addAll(spell("emit", format + "=" + out.file(name))));
        if (getRecord().get() && getReference().isPresent()) {
            words.addAll(spell("emit", "text=" + getReference().get()));
        }
        words.addAll(spell("no-record", !getRecord().get()));
        words.addAll(spell("force", getForce().getOrNull()));
        words.addAll(getArguments().get());
        hotset("update", words);
    }
}
