package dev.hotset.gradle;

import static org.gradle.api.artifacts.type.ArtifactTypeDefinition.ARTIFACT_TYPE_ATTRIBUTE;
import static org.gradle.api.artifacts.type.ArtifactTypeDefinition.ZIP_TYPE;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import org.gradle.api.Project;
import org.gradle.api.artifacts.ArtifactCollection;
import org.gradle.api.artifacts.Configuration;
import org.gradle.api.provider.ProviderFactory;
import org.gradle.api.provider.ValueSource;
import org.gradle.api.provider.ValueSourceParameters;

/** The program that was published with this plugin: a zip file for each platform, by classifier. */
final class PublishedProgram {
    private static final String UNPACKED_TYPE = "hotset-program";

    /** One of the two is null. A failure is kept for a task to report, since it may be skipped. */
    private record Outcome(File program, String failure) {}

    /** Reading this keeps the configuration cache from being reused. */
    public abstract static class TimeOfFailedFetch
            implements ValueSource<Long, ValueSourceParameters.None> {
        @Override
        public Long obtain() {
            return System.nanoTime();
        }
    }

    private final Project project;
    private Outcome outcome;

    PublishedProgram(Project project) {
        this.project = project;
        project.getDependencies().registerTransform(UnpackProgram.class, transform -> {
            transform.getFrom().attribute(ARTIFACT_TYPE_ATTRIBUTE, ZIP_TYPE);
            transform.getTo().attribute(ARTIFACT_TYPE_ATTRIBUTE, UNPACKED_TYPE);
        });
    }

    /** The platform whose program runs where the JVM has this `os.name` and `os.arch`, or null. */
    static String platform(String system, String processor) {
        String family = system.toLowerCase(Locale.ROOT).split(" ")[0];
        return switch (family + " " + processor.replace("amd64", "x86_64")) {
            case "linux x86_64" -> "linux-x86_64";
            case "linux aarch64" -> "linux-aarch64";
            case "mac x86_64" -> "macos-x86_64";
            case "mac aarch64" -> "macos-arm64";
            // Windows on ARM emulates x86-64.
            case "windows x86_64", "windows aarch64" -> "windows-x86_64";
            default -> null;
        };
    }

    /** The program, or null. */
    File fetch() {
        if (outcome == null) {
            ProviderFactory providers = project.getProviders();
            String system = providers.systemProperty("os.name").get();
            String processor = providers.systemProperty("os.arch").get();
            String platform = providers.gradleProperty("hotset.platform").getOrNull();
            platform = platform == null ? platform(system, processor) : platform;
            outcome = platform == null
                    ? failure("No release of hotset runs on %s (%s).", system, processor)
                    : resolve(platform);
        }
        return outcome.program;
    }

    String failureSoFar() {
        return outcome == null ? null : outcome.failure;
    }

    private Outcome resolve(String platform) {
        String coordinates = "dev.hotset:hotset:%s:%s@zip".formatted(version(), platform);
        Configuration configuration = project.getConfigurations().detachedConfiguration(
                project.getDependencies().create(coordinates));
        ArtifactCollection unpacked = configuration.getIncoming().artifactView(view -> {
            view.getAttributes().attribute(ARTIFACT_TYPE_ATTRIBUTE, UNPACKED_TYPE);
            view.setLenient(true);
        }).getArtifacts();
        for (Throwable cause : unpacked.getFailures()) {
            // The next build has to ask again: a repository may have been out of reach.
            project.getProviders().of(TimeOfFailedFetch.class, source -> {}).get();
            return failure("The plugin could not fetch %s. It searches the project's repositories, "
                    + "not those of pluginManagement: add the one that has the program.\n%s",
                    coordinates, describe(cause));
        }
        String path = platform.startsWith("windows") ? "bin/hotset.exe" : "bin/hotset";
        File program = new File(unpacked.getArtifactFiles().getSingleFile(), path);
        // The configuration cache notes this test, so it is void once Gradle has cleaned the file up.
        return program.isFile()
                ? new Outcome(program, null)
                : failure("%s holds no %s.", coordinates, path);
    }

    private static Outcome failure(String format, Object... values) {
        return new Outcome(null, format.formatted(values));
    }

    private static String describe(Throwable failure) {
        Throwable cause = failure.getCause();
        return failure.getMessage() + (cause == null ? "" : "\n" + describe(cause));
    }

    private static String version() {
        try (InputStream text = PublishedProgram.class.getResourceAsStream("version.txt")) {
            return new String(text.readAllBytes(), StandardCharsets.UTF_8).strip();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
