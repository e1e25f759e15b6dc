package com.android.build.api.artifact;

import com.android.build.api.variant.BuiltArtifactsLoader;
import org.gradle.api.provider.Provider;

public interface Artifacts {
    <T> Provider<T> get(SingleArtifact<T> type);

    BuiltArtifactsLoader getBuiltArtifactsLoader();
}
