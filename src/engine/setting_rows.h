/* The settings, a row each. A row gives a field of hs_settings, a flag, a key of hotset.yaml, the
 * key's entry in the schema, and the setting's part in the digest of a run.
 *
 *     HS_SETTING(field, name, kind, default, group, digest, value in --help, help)
 *
 * `kind` is an hs_option_kind and `digest` an hs_digest_part, without their prefixes. A command
 * takes a setting by its name, or with the rest of its group.
 *
 * This file has no include guard, since each place that includes it defines HS_SETTING anew. */

/* The build. */
HS_SETTING(apps, "app", PATHS, {0}, "app", CONTENT, "FILE",
           "the build: an APK, APK set, AAB, AAR, JAR, dex, program info, assembly or their folder")
HS_SETTING(mapping, "mapping", PATH, NULL, "app", CONTENT, "FILE",
           "the app's R8 or ProGuard mapping.txt")
HS_SETTING(dex_locations, "dex-location", TEXTS, {0}, "app", CONTENT, "NAME",
           "each --app's name in a profile, if it is not base.apk")
HS_SETTING(runtime, "runtime", TEXT, NULL, "app", VALUE, "NAME",
           "whose profiles these are, where only assemblies are given, which several can run")

/* What `update` reads, where it keeps its records, and how it decides. */
HS_SETTING(fresh, "fresh", PATHS, {0}, "job", CONTENT, "FILE|DIR",
           "a profile to merge, or a folder of them")
HS_SETTING(fresh_startup, "fresh-startup", PATHS, {0}, "job", CONTENT, "FILE|DIR",
           "rules for the dex layout, kept as a list of their own")
HS_SETTING(merge, "merge", CHOICE, "union", "job", VALUE, "union|follow",
           "add fresh profiles to the reference, or let them replace it (union)")
HS_SETTING(out, "out", PATH, NULL, "job", NONE, "DIR", "where the outputs go")
HS_SETTING(reference, "reference", PATH, NULL, "job", NONE, "FILE",
           "take the reference from this file, and use no store")
HS_SETTING(old_apps, "old-app", PATHS, {0}, "job", NONE, "FILE",
           "the build that --reference was written for, to carry it from")
HS_SETTING(old_mapping, "old-mapping", PATH, NULL, "job", NONE, "FILE", "that build's mapping.txt")
HS_SETTING(store, "store", STORE, NULL, "job", NONE, "git|none|DIR", "where records are kept (git)")
HS_SETTING(revision, "revision", TEXT, NULL, "job", NONE, "REV",
           "the revision of this build (HEAD)")
HS_SETTING(base, "base", TEXT, NULL, "job", VALUE, "REV|latest",
           "start from this record, not the nearest")
HS_SETTING(require_base, "require-base", SWITCH, false, "job", NONE, NULL,
           "fail if no record is found")
HS_SETTING(no_carry, "no-carry", SWITCH, false, "job", VALUE, NULL,
           "go by names alone: do not follow code that was renamed or renumbered")
HS_SETTING(min_new_methods, "min-new-methods", NUMBER, HS_MIN_NEW_METHODS, "job", VALUE, "N",
           "the fewest new hot methods that compile (100)")
HS_SETTING(min_new_classes, "min-new-classes", NUMBER, HS_MIN_NEW_CLASSES, "job", VALUE, "N",
           "the fewest new classes that compile (50)")
HS_SETTING(min_new_methods_percent, "min-new-methods-percent", PERCENT, HS_MIN_NEW_PERCENT, "job",
           VALUE, "P", "and their least share of the reference's methods; 2 with follow (20)")
HS_SETTING(min_new_classes_percent, "min-new-classes-percent", PERCENT, HS_MIN_NEW_PERCENT, "job",
           VALUE, "P", "and their least share of the reference's classes; 2 with follow (20)")
HS_SETTING(whole_assemblies, "whole-assembly", TEXTS, {0}, "job", VALUE, "NAME",
           "an assembly that is compiled whole, so that its entries do not count")
HS_SETTING(min_share, "min-share", PERCENT, 0, "job", VALUE, "P",
           "take only what this share of the fresh profiles hold")
HS_SETTING(expire_after, "expire-after", NUMBER, 0, "job", VALUE, "N",
           "retire what no fresh profile has held for N updates (never)")
HS_SETTING(skip_bad, "skip-bad", SWITCH, false, "job", VALUE, NULL,
           "name and count the profiles that are broken or of another build, and go on")

/* Choosing entries by name. */
HS_SETTING(include_assembly, "include-assembly", TEXTS, {0}, "patterns", VALUE, "REGEX",
           "keep only entries of a matching assembly")
HS_SETTING(include_type, "include-type", TEXTS, {0}, "patterns", VALUE, "REGEX",
           "keep only entries of a matching type, such as ^com\\.example\\.")
HS_SETTING(include_method, "include-method", TEXTS, {0}, "patterns", VALUE, "REGEX",
           "keep only methods with a matching name")
HS_SETTING(exclude_assembly, "exclude-assembly", TEXTS, {0}, "patterns", VALUE, "REGEX",
           "leave out entries of a matching assembly")
HS_SETTING(exclude_type, "exclude-type", TEXTS, {0}, "patterns", VALUE, "REGEX",
           "leave out entries of a matching type")
HS_SETTING(exclude_method, "exclude-method", TEXTS, {0}, "patterns", VALUE, "REGEX",
           "leave out methods with a matching name")

/* Choosing hot methods from counts of calls or samples. */
HS_SETTING(min_calls, "min-calls", NUMBER, 0, "counts", VALUE, "N",
           "in a log or method trace, the fewest calls that make a method hot")
HS_SETTING(min_samples, "min-samples", NUMBER, 0, "counts", VALUE, "N",
           "the fewest samples that make a method hot")
HS_SETTING(sample_coverage, "sample-coverage", PERCENT, 100, "counts", VALUE, "P",
           "keep the hottest methods that have this share of the samples (100)")
HS_SETTING(startup_window, "startup-window", NUMBER, 5000, "counts", VALUE, "MS",
           "how long after a recording's first sample startup lasts (5000)")
HS_SETTING(credit, "credit", CHOICE, "top", "counts", VALUE, "top|stack",
           "credit a sample to its innermost Java frame, or to all (top)")
HS_SETTING(ambiguous, "ambiguous", CHOICE, "skip", "counts", VALUE, "skip|all",
           "credit a frame that fits several overloads to none, or to all (skip)")
HS_SETTING(process, "process", TEXT, NULL, "counts", VALUE, "NAME",
           "whose events to take from a trace of a whole device (the app's)")

/* What `check` holds a target to. `update` takes require-rule and max-drop-percent too. */
HS_SETTING(rule_files, "rules", PATHS, {0}, "check", NONE, "FILE|DIR",
           "a file of rules to check, or a folder of them")
HS_SETTING(order, "order", CHOICE, "none", "check", NONE, "none|line|name",
           "rules are sorted: as whole lines, or by name without the flags (none)")
HS_SETTING(required_rules, "require-rule", TEXTS, {0}, "check", NONE, "RULE",
           "a rule that the profile must hold; it may have wildcards")
HS_SETTING(max_unmatched, "max-unmatched", NUMBER, HS_NO_LIMIT, "check", NONE, "N",
           "the most rules that may match nothing in the app")
HS_SETTING(max_unmatched_percent, "max-unmatched-percent", PERCENT, 100, "check", NONE, "P",
           "the same, as a share of all rules")
HS_SETTING(max_methods, "max-methods", NUMBER, HS_NO_LIMIT, "check", NONE, "N",
           "the most methods that the profile may list")
HS_SETTING(max_code_bytes, "max-code-bytes", NUMBER, HS_NO_LIMIT, "check", NONE, "N",
           "the most bytecode that those methods may have")
HS_SETTING(max_profile_bytes, "max-profile-bytes", NUMBER, HS_MAX_APP_PROFILE_BYTES, "check", NONE,
           "N", "the largest compiled profile (1500000)")
HS_SETTING(max_startup_outside_percent, "max-startup-outside-percent", PERCENT, 100, "check", NONE,
           "P", "the share of startup code that may lie outside the first dex file")
HS_SETTING(max_missed_methods, "max-missed-methods", NUMBER, HS_NO_LIMIT, "check", NONE, "N",
           "the most methods of the app that a trace may show and the profile lack")
HS_SETTING(max_missed_classes, "max-missed-classes", NUMBER, HS_NO_LIMIT, "check", NONE, "N",
           "the same for classes")
HS_SETTING(max_drop_percent, "max-drop-percent", PERCENT, HS_NO_LIMIT, "check", NONE, "P",
           "how far the count of hot methods may fall below the reference's (50)")
HS_SETTING(strict, "strict", SWITCH, false, "check", NONE, NULL, "a warning of `check` is an error")

/* What `export` writes. */
HS_SETTING(names, "names", CHOICE, NULL, "export", NONE, "published|current",
           "with no --app: the names of the last compile, or the last ones known (published)")

/* What a run writes, and how it ends. */
HS_SETTING(emits, "emit", EMITS, {0}, "run", NONE, "FORMAT=PATH",
           "also write the reference there, in a format of `convert`")
HS_SETTING(depfile, "depfile", PATH, NULL, "run", NONE, "FILE",
           "list the files read, for Make or Ninja")
HS_SETTING(depfile_for, "depfile-for", CHOICE, NULL, "run", NONE, "make|ninja",
           "write the depfile for that tool alone, which allows more file names")
HS_SETTING(force, "force", SWITCH, false, "run", VALUE, NULL,
           "compile whatever the numbers and guards, and take inputs that barely match the app")
HS_SETTING(no_record, "no-record", SWITCH, false, "run", NONE, NULL,
           "write the outputs, but not the store")
HS_SETTING(dry_run, "dry-run", SWITCH, false, "run", NONE, NULL, "write nothing")
HS_SETTING(json, "json", SWITCH, false, "run", NONE, NULL, "print JSON")
HS_SETTING(exit_code, "exit-code", SWITCH, false, "run", NONE, NULL, "exit with 1 for a compile")
