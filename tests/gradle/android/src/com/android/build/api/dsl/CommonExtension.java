package com.android.build.api.dsl;

import org.gradle.api.Named;
import org.gradle.api.NamedDomainObjectContainer;

public interface CommonExtension {
    String getNamespace();

    void setNamespace(String value);

    Integer getCompileSdk();

    void setCompileSdk(Integer value);

    NamedDomainObjectContainer<? extends BuildType> getBuildTypes();

    NamedDomainObjectContainer<Named> getProductFlavors();
}
