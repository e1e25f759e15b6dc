package dev.hotset.gradle;

import java.util.List;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.Nested;
import org.gradle.api.tasks.Optional;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.UntrackedTask;

/** Runs `hotset check`, and fails on an error among its findings. */
@UntrackedTask(because = "Its warnings are to be seen on every run")
public abstract class CheckTask extends HotsetTask {
    @Nested
    public abstract App getApp();

    @InputFiles
    @PathSensitive(PathSensitivity.RELATIVE)
    public abstract ConfigurableFileCollection getRules();

    /** Whether the app must embed a profile that matches its dex files, once there are rules. */
    @Input
    @Optional
    public abstract Property<Boolean> getPackaged();

    @Input
    public abstract ListProperty<String> getArguments();

    @TaskAction
    void check() {
        List<String> words = commonFlags();
        words.addAll(spell("target", getStoredName().get()));
        words.addAll(getApp().flags());
        words.addAll(getArguments().get());
        getRules().forEach(file -> words.add(file.getPath()));
        boolean isPackaged = getPackaged().getOrElse(false);
        if (isPackaged && hasBaselineRules()) {
            words.addAll(getApp().paths());
        } else if (isPackaged) {
            getLogger().lifecycle(
                    "hotset: note: {} has no rules yet, so its app need not embed a profile",
                    getStoredName().get());
        }
        hotset("check", words);
    }

    private boolean hasBaselineRules() {
        return getRules().getAsFileTree().getFiles().stream().anyMatch(
                file -> !file.getName().equals(RulesTask.STARTUP) && RulesTask.hasRules(file));
    }
}
