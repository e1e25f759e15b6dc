package standin;

import com.android.build.api.dsl.ApplicationBuildType;
import com.android.build.api.dsl.ApplicationExtension;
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

/** Stands in for com.android.application and com.android.library. */
public class AndroidPlugin implements Plugin<Project> {
    public static class Library extends AndroidPlugin {}

    @Override
    public void apply(Project project) {
        Components components = new Components(new ArrayList<>());
        project.getExtensions().add(
                AndroidComponentsExtension.class, "androidComponents", components);
        var android = project.getExtensions().create("android", ApplicationExtension.class);
        android.getBuildTypes().create("debug").setDebuggable(true);
        android.getBuildTypes().create("release");

        project.afterEvaluate(evaluated -> {
            Set<String> flavors = android.getProductFlavors().getNames();
            for (String flavor : flavors.isEmpty() ? Set.of("") : flavors) {
                for (ApplicationBuildType type : android.getBuildTypes()) {
                    PrebuiltVariant variant = new PrebuiltVariant(project, flavor, type);
                    components.callbacks.forEach(callback -> callback.execute(variant));
                    variant.registerTasks();
                }
            }
        });
    }

    @SuppressWarnings("overloads")
    private record Components(List<Action<Variant>> callbacks)
            implements AndroidComponentsExtension, VariantSelector {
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
