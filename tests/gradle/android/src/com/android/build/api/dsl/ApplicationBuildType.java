package com.android.build.api.dsl;

import org.gradle.api.Named;

public interface ApplicationBuildType extends Named {
    boolean isDebuggable();

    void setDebuggable(boolean value);

    boolean isMinifyEnabled();

    void setMinifyEnabled(boolean value);
}
