package com.android.build.api.variant;

import java.util.Collection;

public interface BuiltArtifacts {
    Collection<BuiltArtifact> getElements();
}
