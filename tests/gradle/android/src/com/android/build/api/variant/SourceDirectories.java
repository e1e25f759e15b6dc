package com.android.build.api.variant;

import java.util.Collection;
import kotlin.jvm.functions.Function1;
import org.gradle.api.Task;
import org.gradle.api.file.Directory;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.TaskProvider;

public interface SourceDirectories {
    <T extends Task> void addGeneratedSourceDirectory(
            TaskProvider<T> task, Function1<T, DirectoryProperty> wiredWith);

    void addStaticSourceDirectory(String folder);

    interface Flat extends SourceDirectories {
        Provider<? extends Collection<Directory>> getAll();
    }
}
