package com.android.build.api.dsl;

import java.util.Set;

public interface ApplicationExtension extends CommonExtension {
    Set<String> getDynamicFeatures();
}
