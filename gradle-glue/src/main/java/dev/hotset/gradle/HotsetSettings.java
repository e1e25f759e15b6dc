package dev.hotset.gradle;

import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.MapProperty;
import org.gradle.api.provider.Property;

/**
 * What can be set for all targets in the `hotset` block, and again for one. A setting with no
 * comment is the flag of the same name; left unset, it has hotset's default.
 */
public interface HotsetSettings {
    /**
     * The program. By default the Gradle property `hotset.executable`, else the one on PATH, else
     * the one that was published with the plugin.
     */
    RegularFileProperty getExecutable();

    /** A hotset.yaml that has the target. By default none is read. */
    RegularFileProperty getConfig();

    /** Keeps the records in this folder, not in git. */
    DirectoryProperty getStoreDirectory();

    Property<String> getRevision();

    Property<String> getBase();

    Property<Boolean> getRequireBase();

    /** Whether the update task writes the store: the Gradle property `hotset.record`, or true. */
    Property<Boolean> getRecord();

    /** `union` or `follow`. */
    Property<String> getMerge();

    /** The names in the supplied rules: `current`, the default, or `published`. */
    Property<String> getNames();

    Property<Integer> getMinNewMethods();

    Property<Integer> getMinNewClasses();

    Property<Integer> getMinNewMethodsPercent();

    Property<Integer> getMinNewClassesPercent();

    Property<Integer> getMinShare();

    Property<Integer> getExpireAfter();

    Property<Boolean> getSkipBad();

    ListProperty<String> getIncludeTypes();

    ListProperty<String> getExcludeTypes();

    /** More outputs of the update task: a format of `hotset convert`, and the name of its file. */
    MapProperty<String, String> getEmit();

    /**
     * Whether the rules task supplies a startup-prof.txt. Unset, it does if a startup list is
     * stored. With true, the rules flagged S stand in where none is.
     */
    Property<Boolean> getStartupRules();

    /** Whether an Android variant's app is its bundle, not its APK. */
    Property<Boolean> getUseBundle();

    Property<Boolean> getStrict();

    Property<Integer> getMaxUnmatchedPercent();

    Property<Integer> getMaxMethods();

    Property<Integer> getMaxDropPercent();

    ListProperty<String> getRequiredRules();

    /** Further words for `hotset update`. */
    ListProperty<String> getUpdateArguments();

    /** Further words for `hotset check`. */
    ListProperty<String> getCheckArguments();
}
