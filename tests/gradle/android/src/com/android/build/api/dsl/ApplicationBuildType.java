package com.android.build.api.dsl;

public interface ApplicationBuildType extends BuildType {
    boolean isDebuggable();

    void setDebuggable(boolean value);
}
