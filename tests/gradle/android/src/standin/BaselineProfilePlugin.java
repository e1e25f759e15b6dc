package standin;

import static standin.PrebuiltVariant.capitalise;

import com.android.build.api.dsl.ApplicationExtension;
import com.android.build.api.variant.AndroidComponentsExtension;
import com.android.build.api.variant.Variant;
import java.util.List;
import javax.inject.Inject;
import org.gradle.api.Action;
import org.gradle.api.DefaultTask;
import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.FileSystemOperations;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.OutputDirectory;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.TaskProvider;

/** Stands in for androidx.baselineprofile. What `startDevice` would record is in device/. */
public class BaselineProfilePlugin implements Plugin<Project> {
    public interface Extension {
        Property<String> getBaselineProfileOutputDir();

        Property<Boolean> getSaveInSrc();

        Property<Boolean> getAutomaticGenerationDuringBuild();
    }

    /** One type both merges the recordings and copies them into the sources. */
    public abstract static class MergeTask extends DefaultTask {
        @InputFiles
        public abstract ConfigurableFileCollection getProfiles();

        @OutputDirectory
        public abstract DirectoryProperty getBaselineProfileDir();

        @Inject
        protected abstract FileSystemOperations getFileSystem();

        @TaskAction
        void merge() {
            getFileSystem().sync(spec -> spec.from(getProfiles()).into(getBaselineProfileDir()));
        }
    }

    @Override
    public void apply(Project project) {
        var extension = project.getExtensions().create("baselineProfile", Extension.class);
        var app = project.getExtensions().findByType(ApplicationExtension.class);
        if (app != null) {
            for (String type : List.of("nonMinifiedRelease", "benchmarkRelease")) {
                app.getBuildTypes().create(type).getMatchingFallbacks().add("release");
            }
        }
        project.getTasks().register("startDevice");

        Action<Variant> wire = variant -> {
            if (variant.getBuildType().equals("release")) {
                wire(project, variant, extension, app != null);
            }
        };
        var components = project.getExtensions().getByType(AndroidComponentsExtension.class);
        components.onVariants(components.selector().all(), wire);
    }

    /** A library has mergeIntoMain by default, so the names of its tasks have no variant. */
    private static void wire(Project project, Variant variant, Extension settings, boolean isApp) {
        String name = (isApp ? capitalise(variant.getName()) : "") + "BaselineProfile";
        String sourceSet = isApp ? variant.getName() : "main";
        var tasks = project.getTasks();
        var folders = variant.getSources().getBaselineProfiles();
        TaskProvider<MergeTask> merge = tasks.register("merge" + name, MergeTask.class, task -> {
            task.dependsOn("startDevice");
            task.getProfiles().from("device");
            task.getBaselineProfileDir().set(project.getLayout().getBuildDirectory().dir(
                    "intermediates/baselineprofiles/" + sourceSet + "/merged"));
        });
        if (!settings.getSaveInSrc().getOrElse(true)) {
            folders.addGeneratedSourceDirectory(merge, MergeTask::getBaselineProfileDir);
            tasks.register("generate" + name, task -> task.dependsOn(merge));
            return;
        }

        String folder = "src/" + sourceSet + "/"
                + settings.getBaselineProfileOutputDir().getOrElse("generated/baselineProfiles");
        var copy = tasks.register("copy" + name + "IntoSrc", MergeTask.class, task -> {
            task.getProfiles().from(merge);
            task.getBaselineProfileDir().set(project.file(folder));
        });
        tasks.register("generate" + name, task -> task.dependsOn(copy));
        folders.addStaticSourceDirectory(folder);
        tasks.named(("minify" + capitalise(variant.getName()) + "WithR8")::equals)
                .configureEach(task -> {
                    if (settings.getAutomaticGenerationDuringBuild().getOrElse(false)) {
                        task.dependsOn(copy);
                    } else {
                        task.mustRunAfter(copy);
                    }
                });
    }
}
