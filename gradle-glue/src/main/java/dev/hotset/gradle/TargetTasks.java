package dev.hotset.gradle;

import java.util.List;
import org.gradle.api.Project;
import org.gradle.api.file.Directory;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.TaskProvider;

/** Makes one target's tasks out of its settings. */
record TargetTasks(Project project, HotsetTarget target) {
    static final String GROUP = "hotset";

    static String capitalise(String word) {
        return word.isEmpty() ? word : Character.toUpperCase(word.charAt(0)) + word.substring(1);
    }

    TaskProvider<RulesTask> rules() {
        return project.getTasks().named(taskName("Rules"), RulesTask.class);
    }

    TaskProvider<UpdateTask> update() {
        return project.getTasks().named(taskName("Update"), UpdateTask.class);
    }

    TaskProvider<CheckTask> check() {
        return project.getTasks().named(taskName("Check"), CheckTask.class);
    }

    void register() {
        registerRules(target.getName());
        project.getTasks().register(taskName("Update"), UpdateTask.class, this::configureUpdate);
        project.getTasks().register(taskName("Check"), CheckTask.class, this::configureCheck);
    }

    /** Each variant that takes the rules needs its own task, whose folder it chooses. */
    TaskProvider<RulesTask> registerRules(String consumer) {
        String name = "hotsetRules" + capitalise(consumer);
        return project.getTasks().register(name, RulesTask.class, task -> {
            configureCommon(task, "Supplies the stored rules of %s.");
            task.getStartupRules().convention(target.getStartupRules());
            task.getOutputDirectory().convention(buildFolder("generated/hotset/" + consumer));
            task.flag("names", target.getNames());
        });
    }

    private void configureUpdate(UpdateTask task) {
        configureCommon(task, "Merges fresh profiles into %s, and decides whether to compile.");
        configureApp(task.getApp());
        task.getFresh().from(target.getFresh());
        task.getFreshStartup().from(target.getFreshStartup());
        task.getRecord().convention(target.getRecord());
        task.getEmit().convention(target.getEmit());
        task.getArguments().convention(target.getUpdateArguments());
        task.getOutputDirectory().convention(buildFolder("outputs/hotset/" + target.getName()));
        configureGuards(task);
        task.flag("merge", target.getMerge());
        task.flag("min-new-methods", target.getMinNewMethods());
        task.flag("min-new-classes", target.getMinNewClasses());
        task.flag("min-new-methods-percent", target.getMinNewMethodsPercent());
        task.flag("min-new-classes-percent", target.getMinNewClassesPercent());
        task.flag("min-share", target.getMinShare());
        task.flag("expire-after", target.getExpireAfter());
        task.flag("skip-bad", target.getSkipBad());
        task.flag("include-type", target.getIncludeTypes());
        task.flag("exclude-type", target.getExcludeTypes());
        // Else it would be chance whether a build's rules are from before its record or after.
        task.mustRunAfter(rules());
    }

    private void configureCheck(CheckTask task) {
        configureCommon(task, "Checks the rules of %s against its app.");
        configureApp(task.getApp());
        // The rules task only copies a reference, and findings should name the user's file.
        task.getRules().from(target.getRules(),
                target.getReference().<Object>map(List::of).orElse(
                        rules().flatMap(RulesTask::getBaselineRules)));
        task.getArguments().convention(target.getCheckArguments());
        task.flag("strict", target.getStrict());
        task.flag("max-unmatched-percent", target.getMaxUnmatchedPercent());
        task.flag("max-methods", target.getMaxMethods());
        configureGuards(task);
    }

    private void configureGuards(HotsetTask task) {
        task.flag("max-drop-percent", target.getMaxDropPercent());
        task.flag("require-rule", target.getRequiredRules());
    }

    private void configureCommon(HotsetTask task, String description) {
        task.setGroup(GROUP);
        task.setDescription(description.formatted(target.getName()));
        task.getExecutable().convention(target.getExecutable());
        task.getConfig().convention(target.getConfig());
        task.getStoredName().convention(target.getStoredName());
        task.getStoreDirectory().convention(target.getStoreDirectory());
        task.getReference().convention(target.getReference());
        task.getRevision().convention(target.getRevision());
        task.getBase().convention(target.getBase());
        task.flag("require-base", target.getRequireBase());
    }

    private void configureApp(App app) {
        app.getFiles().from(target.getApps());
        app.getMapping().convention(target.getMapping());
    }

    private String taskName(String job) {
        return "hotset" + job + capitalise(target.getName());
    }

    private Provider<Directory> buildFolder(String path) {
        return project.getLayout().getBuildDirectory().dir(path);
    }
}
