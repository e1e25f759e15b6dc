package standin;

import com.android.build.api.dsl.ApplicationExtension;
import com.android.build.api.dsl.BuildType;
import com.android.build.api.dsl.CommonExtension;
import com.android.build.api.variant.AndroidComponentsExtension;
import com.android.build.api.variant.Variant;
import com.android.build.api.variant.VariantSelector;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import kotlin.Unit;
import kotlin.jvm.functions.Function1;
import org.gradle.api.Action;
import org.gradle.api.Plugin;
import org.gradle.api.Project;

/** Stands in for the Android plugins. Each makes its variants once the script has run. */
public abstract class AndroidPlugin implements Plugin<Project> {
    public static class Application extends AndroidPlugin {
        @Override
        public void apply(Project project) {
            var android = project.getExtensions().create(
                    ApplicationExtension.class, "android", Dsl.App.class);
            addVariants(project, android);
            ((Dsl.App) android).getBuildTypes().getByName("debug").setDebuggable(true);
        }
    }

    public static class Library extends AndroidPlugin {
        @Override
        public void apply(Project project) {
            addVariants(project, project.getExtensions().create("android", Dsl.Library.class));
        }
    }

    /** It has no `android` block, and one variant with no build type. */
    public static class MultiplatformLibrary extends AndroidPlugin {
        @Override
        public void apply(Project project) {
            // Before 8.10 the extension was of another type, with no onVariants.
            if (project.getExtensions().getExtraProperties().has("isBeforeAgp810")) {
                project.getExtensions().add("androidComponents", new AndroidComponents() {});
                return;
            }
            Components components = addComponents(project);
            project.afterEvaluate(evaluated -> components.add(project, null, null));
        }
    }

    private interface AndroidComponents {}

    private static Components addComponents(Project project) {
        Components components = new Components(new ArrayList<>());
        project.getExtensions().add(
                AndroidComponentsExtension.class, "androidComponents", components);
        return components;
    }

    private static void addVariants(Project project, CommonExtension android) {
        Components components = addComponents(project);
        android.getBuildTypes().create("debug");
        android.getBuildTypes().create("release");
        project.afterEvaluate(evaluated -> {
            Set<String> flavors = android.getProductFlavors().getNames();
            for (String flavor : flavors.isEmpty() ? Set.of("") : flavors) {
                android.getBuildTypes().forEach(type -> components.add(project, flavor, type));
            }
        });
    }

    @SuppressWarnings("overloads")
    private record Components(List<Action<Variant>> callbacks)
            implements AndroidComponentsExtension, VariantSelector {
        void add(Project project, String flavor, BuildType type) {
            PrebuiltVariant variant = new PrebuiltVariant(project, flavor, type);
            callbacks.forEach(callback -> callback.execute(variant));
            variant.registerTasks();
        }

        @Override
        public VariantSelector selector() {
            return this;
        }

        @Override
        public VariantSelector all() {
            return this;
        }

        @Override
        public void onVariants(VariantSelector selector, Function1<Variant, Unit> callback) {
            callbacks.add(callback::invoke);
        }

        @Override
        public void onVariants(VariantSelector selector, Action<Variant> callback) {
            callbacks.add(callback);
        }
    }
}
