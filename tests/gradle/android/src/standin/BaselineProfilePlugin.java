package standin;

import com.android.build.api.dsl.ApplicationExtension;
import com.android.build.api.variant.AndroidComponentsExtension;
import com.android.build.api.variant.Variant;
import org.gradle.api.Action;
import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Copy;

/** Stands in for androidx.baselineprofile. What a device would record is in device/. */
public class BaselineProfilePlugin implements Plugin<Project> {
    public interface Extension {
        Property<String> getBaselineProfileOutputDir();
    }

    @Override
    public void apply(Project project) {
        var extension = project.getExtensions().create("baselineProfile", Extension.class);
        extension.getBaselineProfileOutputDir().convention("generated/baselineProfiles");
        var android = project.getExtensions().getByType(ApplicationExtension.class);
        android.getBuildTypes().create("nonMinifiedRelease");
        android.getBuildTypes().create("benchmarkRelease");

        Action<Variant> wire = variant -> {
            if (variant.getBuildType().equals("release")) {
                wire(project, variant, extension.getBaselineProfileOutputDir().get());
            }
        };
        var components = project.getExtensions().getByType(AndroidComponentsExtension.class);
        components.onVariants(components.selector().all(), wire);
    }

    private static void wire(Project project, Variant variant, String outputDir) {
        String name = PrebuiltVariant.capitalise(variant.getName());
        String folder = "src/" + variant.getName() + "/" + outputDir;
        var tasks = project.getTasks();
        var copy = tasks.register("copy" + name + "BaselineProfileIntoSrc", Copy.class,
                task -> task.from("device").into(folder));
        tasks.register("generate" + name + "BaselineProfile", task -> task.dependsOn(copy));
        variant.getSources().getBaselineProfiles().addStaticSourceDirectory(folder);
        tasks.named(("minify" + name + "WithR8")::equals)
                .configureEach(task -> task.mustRunAfter(copy));
    }
}
