package com.android.build.api.variant;

import kotlin.Unit;
import kotlin.jvm.functions.Function1;
import org.gradle.api.Action;

@SuppressWarnings("overloads")
public interface AndroidComponentsExtension {
    VariantSelector selector();

    void onVariants(VariantSelector selector, Function1<Variant, Unit> callback);

    void onVariants(VariantSelector selector, Action<Variant> callback);
}
