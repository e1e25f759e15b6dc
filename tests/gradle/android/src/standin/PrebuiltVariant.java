package standin;

import com.android.build.api.artifact.Artifacts;
import com.android.build.api.artifact.SingleArtifact;
import com.android.build.api.dsl.ApplicationBuildType;
import com.android.build.api.dsl.BuildType;
import com.android.build.api.variant.BuiltArtifact;
import com.android.build.api.variant.BuiltArtifactsLoader;
import com.android.build.api.variant.SourceDirectories;
import com.android.build.api.variant.Sources;
import com.android.build.api.variant.Variant;
import java.util.List;
import kotlin.jvm.functions.Function1;
import org.gradle.api.Project;
import org.gradle.api.Task;
import org.gradle.api.file.Directory;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.RegularFile;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.TaskProvider;

/**
 * A variant whose app the test has put in prebuilt/. Its artifacts come from tasks all the same.
 * That of a multiplatform library has neither flavor nor build type.
 */
final class PrebuiltVariant implements Variant, Artifacts, SourceDirectories.Flat {
    private static final String BASELINE = "baseline-prof.txt";
    private static final String STARTUP = "startup-prof.txt";

    private final Project project;
    private final String flavor;
    private final BuildType type;
    private final ListProperty<Directory> profiles;
    private final DirectoryProperty apks;
    private final RegularFileProperty bundle;
    private final RegularFileProperty mapping;

    PrebuiltVariant(Project project, String flavor, BuildType type) {
        this.project = project;
        this.flavor = flavor;
        this.type = type;
        profiles = project.getObjects().listProperty(Directory.class);
        apks = project.getObjects().directoryProperty();
        bundle = project.getObjects().fileProperty();
        mapping = project.getObjects().fileProperty();
        addStaticSourceDirectory(
                type == null ? "src/androidMain/baselineProfiles" : "src/main/baselineProfiles");
    }

    static String capitalise(String word) {
        return Character.toUpperCase(word.charAt(0)) + word.substring(1);
    }

    void registerTasks() {
        TaskProvider<?> last = type instanceof ApplicationBuildType ? registerApp() : registerAar();
        project.getTasks().register(
                "assemble" + capitalise(getName()), task -> task.dependsOn(last));
    }

    private Provider<List<RegularFile>> inEachFolder(String name) {
        return profiles.map(folders -> folders.stream().map(folder -> folder.file(name)).toList());
    }

    /** As ProcessLibraryArtProfileTask, which takes only files of that one name. */
    private TaskProvider<?> registerAar() {
        String name = "prepare" + capitalise(getName()) + "ArtProfile";
        return project.getTasks().register(name, ArtProfileTask.class, task -> {
            task.getRules().from(inEachFolder(BASELINE));
            task.getOutput().set(project.getLayout().getBuildDirectory().dir("aar/" + getName()));
        });
    }

    private TaskProvider<?> registerApp() {
        String name = "minify" + capitalise(getName()) + "WithR8";
        TaskProvider<R8Task> r8 = project.getTasks().register(name, R8Task.class, task -> {
            // What MergeArtProfileTask and MergeStartupProfileTask take from the folders.
            task.getRules().from(project.files(profiles).getAsFileTree().filter(
                    file -> !file.getName().equals(STARTUP)));
            task.getRules().from("src/main/" + BASELINE);
            task.getStartupRules().from(inEachFolder(STARTUP));
            task.getPrebuilt().set(project.file("prebuilt"));
            task.getOutput().set(project.getLayout().getBuildDirectory().dir("r8/" + getName()));
        });
        apks.set(r8.flatMap(task -> task.getOutput().dir("apk")));
        bundle.set(r8.flatMap(task -> task.getOutput().file("app.aab")));
        if (type.isMinifyEnabled()) {
            mapping.set(r8.flatMap(task -> task.getOutput().file("mapping.txt")));
        }
        return r8;
    }

    @Override
    public String getName() {
        if (type == null) {
            return "androidMain";
        }
        return flavor.isEmpty() ? getBuildType() : flavor + capitalise(getBuildType());
    }

    @Override
    public String getBuildType() {
        return type == null ? null : type.getName();
    }

    @Override
    public String getFlavorName() {
        return flavor;
    }

    @Override
    public Sources getSources() {
        return () -> this;
    }

    @Override
    public Artifacts getArtifacts() {
        return this;
    }

    @Override
    @SuppressWarnings("unchecked")
    public <T> Provider<T> get(SingleArtifact<T> kind) {
        boolean isApk = kind instanceof SingleArtifact.APK;
        return (Provider<T>) (isApk                             ? apks
                        : kind instanceof SingleArtifact.BUNDLE ? bundle
                                                                : mapping);
    }

    @Override
    public BuiltArtifactsLoader getBuiltArtifactsLoader() {
        return folder -> () -> List.of(split(folder, "x86"), split(folder, "arm64"));
    }

    private static BuiltArtifact split(Directory folder, String abi) {
        return () -> folder.file("app-" + abi + "-release-unsigned.apk").toString();
    }

    @Override
    public <T extends Task> void addGeneratedSourceDirectory(
            TaskProvider<T> task, Function1<T, DirectoryProperty> wiredWith) {
        String path = "generated/baselineProfiles/" + task.getName();
        var folder = project.getLayout().getBuildDirectory().dir(path);
        task.configure(made -> wiredWith.invoke(made).set(folder));
        profiles.addAll(task.flatMap(wiredWith::invoke).map(List::of));
    }

    @Override
    public void addStaticSourceDirectory(String folder) {
        profiles.add(project.getLayout().getProjectDirectory().dir(folder));
    }

    @Override
    public Provider<List<Directory>> getAll() {
        return profiles;
    }
}
