package com.android.build.api.dsl;

import org.gradle.api.Named;
import org.gradle.api.NamedDomainObjectContainer;

public interface ApplicationExtension {
    String getNamespace();

    void setNamespace(String value);

    Integer getCompileSdk();

    void setCompileSdk(Integer value);

    NamedDomainObjectContainer<ApplicationBuildType> getBuildTypes();

    NamedDomainObjectContainer<Named> getProductFlavors();
}
