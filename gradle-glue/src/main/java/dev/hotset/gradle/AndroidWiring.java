package dev.hotset.gradle;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.gradle.api.Project;
import org.gradle.api.file.FileCollection;

/** Gives each Android variant that ships a target: rules go in before R8, the app comes out. */
final class AndroidWiring {
    private static final String BENCHMARK = "benchmark";
    /** androidx.baselineprofile records on such a copy of each build type. */
    private static final String RECORDED = "nonMinified";

    private final Project project;
    private final HotsetExtension hotset;
    private final AndroidVariant.Dsl android;
    private final Set<String> wired = new TreeSet<>();

    private AndroidWiring(Project project, HotsetExtension hotset, boolean isApp) {
        this.project = project;
        this.hotset = hotset;
        android = new AndroidVariant.Dsl(project, isApp);
    }

    static void apply(Project project, HotsetExtension hotset) {
        for (String id : List.of("com.android.application", "com.android.library",
                "com.android.kotlin.multiplatform.library")) {
            AndroidWiring wiring = new AndroidWiring(project, hotset, id.endsWith("application"));
            project.getPluginManager().withPlugin(id, plugin -> wiring.wireAll());
        }
    }

    private void wireAll() {
        if (AndroidVariant.forEach(project, this::wire)) {
            project.afterEvaluate(evaluated -> warnOfStrayTargets());
        } else {
            project.getLogger().warn("hotset: warning: {} is a multiplatform library, which gets a "
                    + "target only from version 8.10 of the Android Gradle plugin on",
                    project.getDisplayName());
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
        String type = variant.buildType();
        if (!variant.takesRules() || (type != null && android.isDebuggable(type))) {
            return;
        }
        if (type == null || ships(type)
                || hotset.getTargets().getNames().contains(variant.name())) {
            wireOwnTarget(variant);
        } else if (type.startsWith(BENCHMARK)) {
            measuredBuildType(type).ifPresentOrElse(
                    measured -> wireRulesOf(variant.withBuildType(measured), variant),
                    () -> wireOwnTarget(variant));
        }
    }

    /** It goes by the start of the name, as androidx.baselineprofile does. */
    private boolean ships(String type) {
        return android.hasBuildType(type) && !android.isDebuggable(type)
                && !type.startsWith(BENCHMARK) && !type.startsWith(RECORDED);
    }

    /** `benchmarkStaging` measures `staging`. A plain `benchmark` says it by its fallbacks. */
    private Optional<String> measuredBuildType(String benchmark) {
        String rest = benchmark.substring(BENCHMARK.length());
        List<String> candidates = new ArrayList<>(android.matchingFallbacks(benchmark));
        if (!rest.isEmpty()) {
            candidates.add(0, Character.toLowerCase(rest.charAt(0)) + rest.substring(1));
        }
        candidates.add("release");
        return candidates.stream().filter(this::ships).findFirst();
    }

    private void wireRulesOf(String target, AndroidVariant variant) {
        TargetTasks tasks = new TargetTasks(project, hotset.getTargets().maybeCreate(target));
        variant.addRules(tasks.registerRules(variant.name()));
    }

    private void wireOwnTarget(AndroidVariant variant) {
        HotsetTarget target = hotset.getTargets().maybeCreate(variant.name());
        TargetTasks tasks = new TargetTasks(project, target);
        ProfileGenerator generator = new ProfileGenerator(project, variant);
        wired.add(target.getName());
        variant.addRules(tasks.rules());
        tasks.update().configure(task -> {
            wireApp(task.getApp(), variant, target);
            warnOfDynamicFeatures(task, target);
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
            task.getPackaged().convention(android.isApp());
            task.mustRunAfter(generator.tasks());
        });
    }

    /** A library has no dex files, so its profile is kept by name alone. */
    private boolean takesVariantsApp(HotsetTarget target) {
        return android.isApp() && target.getApps().getFrom().isEmpty();
    }

    private void warnOfDynamicFeatures(UpdateTask task, HotsetTarget target) {
        if (takesVariantsApp(target) && !target.getUseBundle().isPresent()
                && !android.dynamicFeatures().isEmpty()) {
            String warning = "hotset: warning: the APK of " + target.getName()
                    + " lacks the code of " + android.dynamicFeatures()
                    + ", whose rules are left out; set useBundle";
            task.doFirst(running -> running.getLogger().warn(warning));
        }
    }

    private void wireApp(App app, AndroidVariant variant, HotsetTarget target) {
        if (!takesVariantsApp(target)) {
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
        // The last two are beside the main manifest.
        return project
                .files(variant.ruleFolders(), "src/main/" + RulesTask.BASELINE,
                        "src/androidMain/" + RulesTask.BASELINE)
                .getAsFileTree()
                .matching(files -> files.include("**/*.txt"))
                .minus(project.files(tasks.rules()).getAsFileTree());
    }
}
