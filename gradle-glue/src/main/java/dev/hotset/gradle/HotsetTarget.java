package dev.hotset.gradle;

import org.gradle.api.Named;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.Property;

/** One profile with a history of its own. It gets a rules, an update and a check task. */
public interface HotsetTarget extends Named, HotsetSettings {
    /** The name in the store and in hotset.yaml. For `release` in `:app` it is `app-release`. */
    Property<String> getStoredName();

    /** The build: APKs, a bundle, JARs or dex files. They replace an Android variant's own. */
    ConfigurableFileCollection getApps();

    RegularFileProperty getMapping();

    /** Profiles to merge, or folders of them. */
    ConfigurableFileCollection getFresh();

    /** Rules for the dex layout, or folders of them. They are a list of their own. */
    ConfigurableFileCollection getFreshStartup();

    /** A checked-in file of rules that takes the store's place. Recording rewrites it. */
    RegularFileProperty getReference();

    /** More files of rules for the check task. */
    ConfigurableFileCollection getRules();
}
