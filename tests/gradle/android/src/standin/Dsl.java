package standin;

import com.android.build.api.dsl.ApplicationBuildType;
import com.android.build.api.dsl.ApplicationExtension;
import com.android.build.api.dsl.BuildType;
import com.android.build.api.dsl.LibraryExtension;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.gradle.api.NamedDomainObjectContainer;

/** The `android` block. A library's build types do not say whether they are debuggable. */
public interface Dsl {
    abstract class LibraryType implements BuildType {
        private final List<String> fallbacks = new ArrayList<>();

        @Override
        public List<String> getMatchingFallbacks() {
            return fallbacks;
        }
    }

    abstract class AppType extends LibraryType implements ApplicationBuildType {}

    abstract class Library implements LibraryExtension {
        @Override
        public abstract NamedDomainObjectContainer<LibraryType> getBuildTypes();
    }

    abstract class App implements ApplicationExtension {
        private final Set<String> features = new HashSet<>();

        @Override
        public abstract NamedDomainObjectContainer<AppType> getBuildTypes();

        @Override
        public Set<String> getDynamicFeatures() {
            return features;
        }
    }
}
