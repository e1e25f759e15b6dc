package dev.hotset.gradle;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Collection;
import java.util.Objects;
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

    static void forEach(Project project, Action<AndroidVariant> action) {
        String type = "variant.AndroidComponentsExtension";
        Object components = project.getExtensions().getByName("androidComponents");
        Object all = call(call(components, type, "selector"), "variant.VariantSelector", "all");
        Action<Object> callback = variant -> action.execute(new AndroidVariant(variant));
        call(components, type, "onVariants", all, callback);
    }

    String name() {
        return call(variant, "variant.Variant", "getName");
    }

    String buildType() {
        return call(variant, "variant.Variant", "getBuildType");
    }

    String flavorName() {
        return Objects.requireNonNullElse(call(variant, "variant.Variant", "getFlavorName"), "");
    }

    /** Asked of an app's build type, since the variants of older versions do not say. */
    boolean isDebuggable(Project project) {
        NamedDomainObjectContainer<?> buildTypes =
                call(project.getExtensions().getByName("android"), "dsl.ApplicationExtension",
                        "getBuildTypes");
        return call(buildTypes.getByName(buildType()), "dsl.ApplicationBuildType", "isDebuggable");
    }

    /** Makes the task's output one of the variant's folders of baseline profiles. */
    void addRules(TaskProvider<RulesTask> task) {
        Class<?> function = load(variant, "kotlin.jvm.functions.Function1");
        Object identity = new Object();
        InvocationHandler handler = (proxy, method, arguments) -> {
            if (method.getDeclaringClass() == Object.class) {
                return method.invoke(identity, arguments);
            }
            return ((RulesTask) arguments[0]).getOutputDirectory();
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
