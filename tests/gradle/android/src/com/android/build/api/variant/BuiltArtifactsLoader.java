package com.android.build.api.variant;

import org.gradle.api.file.Directory;

public interface BuiltArtifactsLoader {
    BuiltArtifacts load(Directory folder);
}
