package dev.hotset.gradle;

import javax.inject.Inject;
import org.gradle.api.artifacts.transform.InputArtifact;
import org.gradle.api.artifacts.transform.TransformAction;
import org.gradle.api.artifacts.transform.TransformOutputs;
import org.gradle.api.artifacts.transform.TransformParameters;
import org.gradle.api.file.ArchiveOperations;
import org.gradle.api.file.FileSystemLocation;
import org.gradle.api.file.FileSystemOperations;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.work.DisableCachingByDefault;

/** Unpacks a published program, with its notices, into Gradle's cache. */
@DisableCachingByDefault(because = "Unpacking is quicker than fetching the result")
public abstract class UnpackProgram implements TransformAction<TransformParameters.None> {
    @InputArtifact
    @PathSensitive(PathSensitivity.NONE)
    public abstract Provider<FileSystemLocation> getZip();

    @Inject
    protected abstract ArchiveOperations getArchives();

    @Inject
    protected abstract FileSystemOperations getFiles();

    @Override
    public void transform(TransformOutputs outputs) {
        getFiles().copy(copy -> {
            copy.from(getArchives().zipTree(getZip().get().getAsFile()));
            copy.into(outputs.dir("hotset"));
            copy.filesMatching("bin/*", file -> file.permissions(mode -> mode.unix("755")));
        });
    }
}
