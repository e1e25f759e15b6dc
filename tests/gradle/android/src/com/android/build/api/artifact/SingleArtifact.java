package com.android.build.api.artifact;

import org.gradle.api.file.Directory;
import org.gradle.api.file.RegularFile;

/** Its kinds are Kotlin objects, as Java sees them. */
public abstract class SingleArtifact<T> {
    public static final class APK extends SingleArtifact<Directory> {
        public static final APK INSTANCE = new APK();
    }

    public static final class BUNDLE extends SingleArtifact<RegularFile> {
        public static final BUNDLE INSTANCE = new BUNDLE();
    }

    public static final class OBFUSCATION_MAPPING_FILE extends SingleArtifact<RegularFile> {
        public static final OBFUSCATION_MAPPING_FILE INSTANCE = new OBFUSCATION_MAPPING_FILE();
    }
}
