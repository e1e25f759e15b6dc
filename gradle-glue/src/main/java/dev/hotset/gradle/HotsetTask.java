package dev.hotset.gradle;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.inject.Inject;
import org.gradle.api.DefaultTask;
import org.gradle.api.GradleException;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.FileTree;
import org.gradle.api.file.ProjectLayout;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.InputFile;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.Optional;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.VerificationException;
import org.gradle.process.ExecOperations;
import org.gradle.work.DisableCachingByDefault;

/** What the tasks share: the program, and where it finds a target's reference. */
@DisableCachingByDefault(because = "Each task says for itself")
public abstract class HotsetTask extends DefaultTask {
    private static final int EXIT_FINDINGS = 1;

    /** Optional only so that a missing program gets our message, not Gradle's. */
    @InputFile
    @Optional
    @PathSensitive(PathSensitivity.NONE)
    public abstract RegularFileProperty getExecutable();

    /** Why the published program is not there, where it was wanted. */
    @Internal
    protected abstract Property<String> getFetchFailure();

    @InputFile
    @Optional
    @PathSensitive(PathSensitivity.NONE)
    public abstract RegularFileProperty getConfig();

    @Input
    public abstract Property<String> getStoredName();

    @Internal
    public abstract DirectoryProperty getStoreDirectory();

    @InputFile
    @Optional
    @PathSensitive(PathSensitivity.NAME_ONLY)
    public abstract RegularFileProperty getReference();

    @Input
    @Optional
    public abstract Property<String> getRevision();

    @Input
    @Optional
    public abstract Property<String> getBase();

    /** The typed settings that name no file, as hotset spells them. */
    @Input
    protected abstract ListProperty<String> getFlags();

    /** This target's records, where they are in a folder. */
    @InputFiles
    @Optional
    @PathSensitive(PathSensitivity.RELATIVE)
    protected FileTree getRecords() {
        return getStoreDirectory().isPresent()
                ? getStoreDirectory().get().dir(getStoredName().get()).getAsFileTree()
                : null;
    }

    /**
     * The ids of all that hotset reads from git: the revision, and with it the history; the base;
     * and this target's records. It is asked when the task runs, so that a commit does not void
     * the configuration cache.
     */
    @Input
    protected String getGitState() {
        if (getReference().isPresent()) {
            return "unused";
        }
        String revision = getRevision().getOrElse("HEAD");
        String names =
                "%s^{commit}\n%s^{commit}\n".formatted(revision, getBase().getOrElse(revision));
        boolean isInFolder = getStoreDirectory().isPresent();
        String records = isInFolder ? "" : "refs/hotset/store:" + getStoredName().get() + "\n";
        Run git = execute(List.of("git", "cat-file", "--batch-check"), names + records);
        if (git.exitCode == 0) {
            return git.output;
        }
        // A folder needs no repository. Records that we cannot see must never look unchanged.
        return isInFolder ? "no repository" : UUID.randomUUID().toString();
    }

    @Inject
    protected abstract ExecOperations getExec();

    @Inject
    protected abstract ProjectLayout getLayout();

    /** Whether the declared inputs are all that the run reads, and the outputs all it writes. */
    boolean canBeReused() {
        return !getConfig().isPresent();
    }

    final void reuseOnlyIfPure() {
        getOutputs().upToDateWhen(task -> ((HotsetTask) task).canBeReused());
        getOutputs().cacheIf("It records nothing, and Gradle sees all that it reads",
                task -> ((HotsetTask) task).canBeReused());
    }

    final void flag(String name, Provider<?> setting) {
        getFlags().addAll(setting.map(value -> spell(name, value)).orElse(List.of()));
    }

    /** A switch, a flag with a value, or one for each of several values. */
    static List<String> spell(String name, Object value) {
        if (value == null || value instanceof Boolean) {
            return Boolean.TRUE.equals(value) ? List.of("--" + name) : List.of();
        }
        Collection<?> values = value instanceof Collection<?> several ? several : List.of(value);
        return values.stream().map(one -> "--" + name + "=" + one).toList();
    }

    /** The flags that lead to the reference, and those of the typed settings. */
    final List<String> commonFlags() {
        List<String> flags = new ArrayList<>(getFlags().get());
        flags.addAll(spell("config", getConfig().map(Object::toString).getOrElse("none")));
        flags.addAll(spell("revision", getRevision().getOrNull()));
        if (getReference().isPresent()) {
            flags.addAll(spell("reference", getReference().get()));
        } else {
            flags.addAll(spell("store", getStoreDirectory().getOrNull()));
            flags.addAll(spell("base", getBase().getOrNull()));
        }
        return flags;
    }

    /** Runs a command of hotset, logs what it says, and fails with its message. */
    final void hotset(String command, List<String> words) {
        if (!getExecutable().isPresent()) {
            throw new GradleException(
                    "hotset is not on PATH. Install it, or name it with the Gradle "
                    + "property hotset.executable or `hotset { executable }`."
                    + getFetchFailure().map(failure -> "\n" + failure).getOrElse(""));
        }
        List<String> line = new ArrayList<>(List.of(getExecutable().get().toString(), command));
        line.addAll(words);

        Run run = execute(line, "");
        if (!run.output.isEmpty()) {
            getLogger().lifecycle(run.output);
        }
        if (run.exitCode == EXIT_FINDINGS) {
            // The errors are said again, since they may be few among many warnings.
            Stream<String> errors = run.output.lines().filter(text -> text.contains(": error: "));
            throw new VerificationException(
                    Stream.concat(errors, run.messages.lines()).collect(Collectors.joining("\n")));
        }
        if (run.exitCode != 0) {
            throw new GradleException(
                    run.messages.isEmpty() ? "hotset exited with " + run.exitCode : run.messages);
        }
        if (!run.messages.isEmpty()) {
            getLogger().warn(run.messages);
        }
    }

    private record Run(int exitCode, String output, String messages) {}

    private Run execute(List<String> line, String input) {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        ByteArrayOutputStream messages = new ByteArrayOutputStream();
        var result = getExec().exec(spec -> {
            spec.commandLine(line);
            spec.workingDir(getLayout().getProjectDirectory());
            spec.setStandardInput(new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8)));
            spec.setStandardOutput(output);
            spec.setErrorOutput(messages);
            spec.setIgnoreExitValue(true);
        });
        return new Run(result.getExitValue(), output.toString(StandardCharsets.UTF_8).strip(),
                messages.toString(StandardCharsets.UTF_8).strip());
    }
}
