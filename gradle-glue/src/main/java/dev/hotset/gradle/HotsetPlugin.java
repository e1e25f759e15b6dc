package dev.hotset.gradle;

import java.io.File;
import java.util.function.Function;
import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.Task;
import org.gradle.api.file.RegularFile;
import org.gradle.api.provider.Property;
import org.gradle.api.provider.Provider;
import org.gradle.api.provider.ProviderFactory;
import org.gradle.api.tasks.TaskCollection;

/** Adds the `hotset` block, and the tasks of each target in it. */
public final class HotsetPlugin implements Plugin<Project> {
    @Override
    public void apply(Project project) {
        HotsetExtension hotset = project.getExtensions().create("hotset", HotsetExtension.class);
        PublishedProgram published = new PublishedProgram(project);
        hotset.getExecutable().convention(findExecutable(project, published));
        project.getTasks().withType(HotsetTask.class).configureEach(
                task -> task.getFetchFailure().set(project.provider(published::failureSoFar)));
        Provider<String> record = project.getProviders().gradleProperty("hotset.record");
        hotset.getRecord().convention(record.map(Boolean::parseBoolean).orElse(true));
        hotset.getNames().convention("current");
        hotset.getTargets().all(target -> {
            target.getStoredName().convention(storedName(project, target));
            new Inheritance(target, hotset).apply();
            new TargetTasks(project, target).register();
        });

        project.getTasks().withType(RulesTask.class).configureEach(HotsetTask::reuseOnlyIfPure);
        project.getTasks().withType(UpdateTask.class).configureEach(HotsetTask::reuseOnlyIfPure);
        registerForAll(project, "hotsetRules", RulesTask.class, "Supplies");
        registerForAll(project, "hotsetUpdate", UpdateTask.class, "Updates");
        registerForAll(project, "hotsetCheck", CheckTask.class, "Checks");
        AndroidWiring.apply(project, hotset);
    }

    private static void registerForAll(
            Project project, String name, Class<? extends Task> type, String verb) {
        project.getTasks().register(name, task -> {
            task.setGroup(TargetTasks.GROUP);
            task.setDescription(verb + " the profiles of all targets.");
            TaskCollection<?> parts = project.getTasks().withType(type);
            task.dependsOn(parts);
            Provider<Boolean> isIdle = project.provider(() -> parts.getNames().isEmpty());
            String module = project.getDisplayName();
            task.doLast(running -> {
                if (isIdle.get()) {
                    running.getLogger().warn(
                            "hotset: warning: {} has no target, so {} does nothing", module, name);
                }
            });
        });
    }

    /** The modules of a repository share one store, and most have a `release`. */
    private static String storedName(Project project, HotsetTarget target) {
        return (project.getPath() + ":" + target.getName())
                .replaceFirst("^:+", "")
                .replace(':', '-')
                .replaceAll("[^A-Za-z0-9._-]", "_");
    }

    /** A file, not a bare name, since its content is part of the tasks' cache keys. */
    private static Provider<RegularFile> findExecutable(Project project, PublishedProgram published) {
        ProviderFactory providers = project.getProviders();
        Provider<String> installed = providers.gradleProperty("hotset.executable")
                .orElse(providers.of(ProgramOnPath.class, source -> {}));
        File root = project.getRootDir();
        // The configuration cache would evaluate both sides of an orElse, and so always fetch.
        return project.getLayout().file(project.provider(() -> installed.isPresent()
                ? root.toPath().resolve(installed.get()).toFile()
                : published.fetch()));
    }

    /** A target's own value replaces the block's, and its lists add to the block's. */
    private record Inheritance(HotsetSettings target, HotsetSettings block) {
        void apply() {
            inherit(HotsetSettings::getExecutable);
            inherit(HotsetSettings::getConfig);
            inherit(HotsetSettings::getStoreDirectory);
            inherit(HotsetSettings::getRevision);
            inherit(HotsetSettings::getBase);
            inherit(HotsetSettings::getRequireBase);
            inherit(HotsetSettings::getRecord);
            inherit(HotsetSettings::getMerge);
            inherit(HotsetSettings::getNames);
            inherit(HotsetSettings::getMinNewMethods);
            inherit(HotsetSettings::getMinNewClasses);
            inherit(HotsetSettings::getMinNewMethodsPercent);
            inherit(HotsetSettings::getMinNewClassesPercent);
            inherit(HotsetSettings::getMinShare);
            inherit(HotsetSettings::getExpireAfter);
            inherit(HotsetSettings::getSkipBad);
            inherit(HotsetSettings::getStartupRules);
            inherit(HotsetSettings::getUseBundle);
            inherit(HotsetSettings::getStrict);
            inherit(HotsetSettings::getMaxUnmatchedPercent);
            inherit(HotsetSettings::getMaxMethods);
            inherit(HotsetSettings::getMaxDropPercent);
            target.getIncludeTypes().addAll(block.getIncludeTypes());
            target.getExcludeTypes().addAll(block.getExcludeTypes());
            target.getRequiredRules().addAll(block.getRequiredRules());
            target.getUpdateArguments().addAll(block.getUpdateArguments());
            target.getCheckArguments().addAll(block.getCheckArguments());
            target.getEmit().putAll(block.getEmit());
        }

        private <T> void inherit(Function<HotsetSettings, Property<T>> setting) {
            setting.apply(target).convention(setting.apply(block));
        }
    }
}
