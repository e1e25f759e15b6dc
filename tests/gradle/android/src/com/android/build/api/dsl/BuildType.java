package com.android.build.api.dsl;

import java.util.List;
import org.gradle.api.Named;

public interface BuildType extends Named {
    boolean isMinifyEnabled();

    void setMinifyEnabled(boolean value);

    List<String> getMatchingFallbacks();
}
