package com.android.build.api.variant;

public interface BuiltArtifact {
    String getOutputFile();
}
