package dev.hotset.gradle;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.gradle.api.Project;
import org.gradle.api.file.FileCollection;

/** Gives each Android variant that ships a target: rules go in before R8, the app comes out. */
final class AndroidWiring {
    private final Project project;
    private final HotsetExtension hotset;
    private final boolean isApp;
    private final Set<String> wired = new TreeSet<>();

    private AndroidWiring(Project project, HotsetExtension hotset, boolean isApp) {
        this.project = project;
        this.hotset = hotset;
        this.isApp = isApp;
    }

    static void apply(Project project, HotsetExtension hotset) {
        for (String id : List.of("com.android.application", "com.android.library")) {
            AndroidWiring wiring = new AndroidWiring(project, hotset, id.endsWith("application"));
            project.getPluginManager().withPlugin(id, plugin -> {
                AndroidVariant.forEach(project, wiring::wire);
                project.afterEvaluate(evaluated -> wiring.warnOfStrayTargets());
            });
        }
    }

    /** Such as `release` in an app with flavors: its profiles would never reach R8. */
    private void warnOfStrayTargets() {
        for (HotsetTarget target : hotset.getTargets()) {
            if (!wired.contains(target.getName()) && target.getApps().getFrom().isEmpty()) {
                project.getLogger().warn("hotset: warning: the target {} of {} is none of the "
                        + "variants {}, so no build takes its rules",
                        target.getName(), project.getDisplayName(), wired);
            }
        }
    }

    private void wire(AndroidVariant variant) {
        boolean isDebug =
                isApp ? variant.isDebuggable(project) : variant.buildType().equals("debug");
        ProfileGenerator generator = new ProfileGenerator(project, variant);
        if (isDebug || !variant.takesRules() || generator.isForRecording()) {
            return;
        }
        String measured = generator.measuredVariant();
        HotsetTarget target =
                hotset.getTargets().maybeCreate(measured == null ? variant.name() : measured);
        TargetTasks tasks = new TargetTasks(project, target);
        if (measured != null) {
            variant.addRules(tasks.registerRules(variant.name()));
            return;
        }

        wired.add(target.getName());
        variant.addRules(tasks.rules());
        tasks.update().configure(task -> {
            wireApp(task.getApp(), variant, target);
            task.getFresh().from(generator.file(RulesTask.BASELINE));
            // Not among the fresh, where it would bring back what that plugin's filters took out.
            // An empty one says that there is no startup profile, and is no failed recording.
            task.getFreshStartup().from(
                    generator.file(RulesTask.STARTUP).filter(file -> file.length() > 0));
            task.mustRunAfter(generator.tasks());
        });
        tasks.check().configure(task -> {
            wireApp(task.getApp(), variant, target);
            task.getRules().from(sourceRules(variant, tasks));
            task.getPackaged().convention(isApp);
            task.mustRunAfter(generator.tasks());
        });
    }

    /** A library has no dex files, so its profile is kept by name alone. */
    private void wireApp(App app, AndroidVariant variant, HotsetTarget target) {
        if (!isApp || !target.getApps().getFrom().isEmpty()) {
            return;
        }
        app.getMapping().convention(target.getMapping().orElse(variant.mapping()));
        if (target.getUseBundle().getOrElse(false)) {
            app.getFiles().from(variant.bundle());
        } else {
            app.getApkFolder().set(variant.apkFolder());
            app.getApkLoader().set(variant.apkLoader());
        }
    }

    /** The rules that the Android plugin reads from the module, other than ours. */
    private FileCollection sourceRules(AndroidVariant variant, TargetTasks tasks) {
        return project.files(variant.ruleFolders(), "src/main/" + RulesTask.BASELINE)
                .getAsFileTree()
                .matching(files -> files.include("**/*.txt"))
                .minus(project.files(tasks.rules()).getAsFileTree());
    }
}
