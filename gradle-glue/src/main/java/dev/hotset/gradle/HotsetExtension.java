package dev.hotset.gradle;

import org.gradle.api.NamedDomainObjectContainer;

/** The `hotset` block. */
public interface HotsetExtension extends HotsetSettings {
    /** Each Android variant that ships adds a target of its own name. */
    NamedDomainObjectContainer<HotsetTarget> getTargets();
}
