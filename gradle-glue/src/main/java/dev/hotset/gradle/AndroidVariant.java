package dev.hotset.gradle;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.gradle.api.Action;
import org.gradle.api.GradleException;
import org.gradle.api.NamedDomainObjectContainer;
import org.gradle.api.Project;
import org.gradle.api.file.Directory;
import org.gradle.api.file.RegularFile;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.TaskProvider;

/**
 * All that we use of the Android Gradle plugin. Its public interfaces are called by name, so that
 * this plugin builds without it, pins no version of it, and may sit in another class loader.
 */
record AndroidVariant(Object variant) {
    private static final String API = "com.android.build.api.";

    /** False if the plugin has no onVariants, as that for multiplatform libraries before 8.10. */
    static boolean forEach(Project project, Action<AndroidVariant> action) {
        String type = "variant.AndroidComponentsExtension";
        Object components = project.getExtensions().getByName("androidComponents");
        if (!load(components, API + type).isInstance(components)) {
            return false;
        }
        Object all = call(call(components, type, "selector"), "variant.VariantSelector", "all");
        Action<Object> callback = variant -> action.execute(new AndroidVariant(variant));
        call(components, type, "onVariants", all, callback);
        return true;
    }

    /** The `android` block of an app or a library. A multiplatform library has none. */
    record Dsl(Project project, boolean isApp) {
        boolean hasBuildType(String name) {
            return buildTypes().getNames().contains(name);
        }

        /** Asked of the build type, since the variants of older versions do not say. */
        boolean isDebuggable(String name) {
            return isApp
                    ? call(buildTypes().getByName(name), "dsl.ApplicationBuildType", "isDebuggable")
                    : name.equals("debug");
        }

        List<String> matchingFallbacks(String name) {
            return call(buildTypes().getByName(name), "dsl.BuildType", "getMatchingFallbacks");
        }

        Set<String> dynamicFeatures() {
            return get("getDynamicFeatures");
        }

        private NamedDomainObjectContainer<?> buildTypes() {
            return get("getBuildTypes");
        }

        private <T> T get(String getter) {
            return call(project.getExtensions().getByName("android"),
                    isApp ? "dsl.ApplicationExtension" : "dsl.LibraryExtension", getter);
        }
    }

    String name() {
        return call(variant, "variant.Variant", "getName");
    }

    /** Null for the one variant of a multiplatform library. */
    String buildType() {
        return call(variant, "variant.Variant", "getBuildType");
    }

    /** The name of the variant that has the same flavors and that build type. */
    String withBuildType(String type) {
        String flavors = call(variant, "variant.Variant", "getFlavorName");
        return flavors == null || flavors.isEmpty() ? type : flavors + TargetTasks.capitalise(type);
    }

    /** Makes the task's output one of the variant's folders of baseline profiles. */
    void addRules(TaskProvider<RulesTask> task) {
        Class<?> function = load(variant, "kotlin.jvm.functions.Function1");
        Object identity = new Object();
        InvocationHandler handler = (proxy, method, arguments) -> {
            if (method.getDeclaringClass() == Object.class) {
                return method.invoke(identity, arguments);
            }
            return ((RulesTask) arguments[0]).getAndroidDirectory();
        };
        Object wiredWith = Proxy.newProxyInstance(
                function.getClassLoader(), new Class<?>[] {function}, handler);
        call(profiles(), "variant.SourceDirectories", "addGeneratedSourceDirectory", task,
                wiredWith);
    }

    boolean takesRules() {
        return profiles() != null;
    }

    Provider<Collection<Directory>> ruleFolders() {
        return call(profiles(), "variant.SourceDirectories$Flat", "getAll");
    }

    Provider<Directory> apkFolder() {
        return artifact("APK");
    }

    Provider<RegularFile> bundle() {
        return artifact("BUNDLE");
    }

    /** Has no value where the variant is not minified. */
    Provider<RegularFile> mapping() {
        return artifact("OBFUSCATION_MAPPING_FILE");
    }

    Object apkLoader() {
        return call(artifacts(), "artifact.Artifacts", "getBuiltArtifactsLoader");
    }

    /** Splits by ABI or density all hold the same code, so one of them will do. */
    static String findApk(Object loader, Directory folder) {
        Object built = call(loader, "variant.BuiltArtifactsLoader", "load", folder);
        if (built == null) {
            throw new GradleException("The Android plugin lists no APK in " + folder);
        }
        Collection<?> apks = call(built, "variant.BuiltArtifacts", "getElements");
        return apks.stream()
                .<String>map(apk -> call(apk, "variant.BuiltArtifact", "getOutputFile"))
                .sorted()
                .findFirst()
                .orElseThrow();
    }

    private Object profiles() {
        Object sources = call(variant, "variant.Variant", "getSources");
        return call(sources, "variant.Sources", "getBaselineProfiles");
    }

    private Object artifacts() {
        return call(variant, "variant.Variant", "getArtifacts");
    }

    private <T> Provider<T> artifact(String name) {
        try {
            Class<?> type = load(variant, API + "artifact.SingleArtifact$" + name);
            return call(
                    artifacts(), "artifact.Artifacts", "get", type.getField("INSTANCE").get(null));
        } catch (ReflectiveOperationException e) {
            throw lacks("SingleArtifact." + name, e);
        }
    }

    @SuppressWarnings("unchecked") // the caller states the documented type
    private static <T> T call(Object receiver, String type, String name, Object... arguments) {
        Method method = Arrays.stream(load(receiver, API + type).getMethods())
                                .filter(one -> one.getName().equals(name) && takes(one, arguments))
                                .findFirst()
                                .orElseThrow(() -> lacks(type + "." + name, null));
        try {
            return (T) method.invoke(receiver, arguments);
        } catch (InvocationTargetException e) {
            throw new GradleException(type + "." + name + " failed", e.getCause());
        } catch (IllegalAccessException e) {
            throw lacks(type + "." + name, e);
        }
    }

    private static boolean takes(Method method, Object[] arguments) {
        Class<?>[] types = method.getParameterTypes();
        boolean fits = types.length == arguments.length;
        for (int i = 0; fits && i < types.length; i++) {
            fits = types[i].isInstance(arguments[i]);
        }
        return fits;
    }

    private static Class<?> load(Object neighbour, String name) {
        try {
            return neighbour.getClass().getClassLoader().loadClass(name);
        } catch (ClassNotFoundException e) {
            throw lacks(name, e);
        }
    }

    private static GradleException lacks(String name, Throwable cause) {
        return new GradleException("This Android Gradle plugin has no " + name
                        + ", which hotset needs. It takes version 8.2 or later.",
                cause);
    }
}
