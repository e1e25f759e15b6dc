package com.android.build.api.variant;

import com.android.build.api.artifact.Artifacts;

public interface Variant {
    String getName();

    String getBuildType();

    String getFlavorName();

    Sources getSources();

    Artifacts getArtifacts();
}
