package com.android.build.api.dsl;

public interface LibraryExtension extends CommonExtension {}
