#include "runtimes/android/trace/entries.h"

#include "engine/build.h"

/* Code that other APKs bring into the process may have a few of the app's short names. */
enum { MOST_MISFIT_PERCENT = 5 };
/* Names that are not minified mean the same in the next build. But apps share libraries, so the
 * trace of another app has many that fit. */
enum { MOST_UNMINIFIED_MISFIT_PERCENT = 50, LEAST_TO_SUSPECT_OTHER_APP = 20 };

void hs_trace_tell_gap(const hs_reading *reading, const char *text)
{
    if (reading->gaps)
        HS_PUSH(reading->build->arena, reading->gaps, text);
    else
        hs_warn("%s %s", reading->file->path, text);
}

/* An app may have classes in these packages too, such as the stubs that R8 makes. */
static bool may_be_of_framework(hs_text name)
{
    static const char *const packages[] = {
        "Landroid/",      "Lcom/android/", "Ldalvik/",     "Ljava/",        "Ljavax/",
        "Ljdk/",          "Llibcore/",     "Lorg/apache/", "Lorg/json/",    "Lorg/kxml2/",
        "Lorg/chromium/", "Lorg/w3c/",     "Lorg/xml/",    "Lorg/xmlpull/", "Lsun/"};
    for (size_t i = 0; i < HS_COUNT(packages); i++)
        if (hs_text_starts(name, hs_text_of(packages[i])))
            return true;
    return false;
}

static hs_text class_of(hs_text name)
{
    return hs_descriptor_take(&name);
}

static bool find_definition(hs_dex_ref *out, hs_arena *arena, const hs_app *app,
                            const hs_traced *traced)
{
    hs_text name = hs_name_to_mutf8(arena, traced->name);
    hs_method_name parts;
    return traced->is_class
               ? hs_app_find_class(out, app, name)
               : hs_method_name_split(&parts, name) && hs_app_find_method(out, app, &parts);
}

/* A stub has only a class and its initializer, so any other method is the app's own. */
bool hs_trace_is_of_app(hs_arena *arena, const hs_app *app, const hs_traced_list *code)
{
    for (size_t i = 0; i < code->count; i++) {
        const hs_traced *traced = &code->items[i];
        bool may_be_stub = may_be_of_framework(traced->name) &&
                           (traced->is_class || hs_text_ends(traced->name, HS_TEXT("<clinit>()V")));
        if (!may_be_stub && find_definition(&(hs_dex_ref){0}, arena, app, traced))
            return true;
    }
    return false;
}

/* Less the one with no name, into which minifiers put the classes of any APK. */
static hs_names list_packages(hs_arena *arena, const hs_app *app)
{
    hs_names packages = {arena};
    for (size_t i = 0; i < app->class_names.texts.count; i++) {
        hs_text package = hs_class_package(app->class_names.texts.items[i]);
        if (package.size > 1)
            hs_names_add(&packages, package);
    }
    return packages;
}

/* For what the app lacks: whether it was the app's when it was traced, and not the device's. */
static bool was_of_app(const hs_traced *traced, const hs_app *app, const hs_names *packages)
{
    hs_text class = class_of(traced->name);
    return traced->is_own || (!may_be_of_framework(class) &&
                              (hs_names_find(packages, hs_class_package(class)) != HS_NONE ||
                               hs_app_find_class(&(hs_dex_ref){0}, app, class)));
}

static void add_entry(hs_reading *reading, const hs_traced *traced, hs_text name)
{
    hs_profile_add(&reading->profile,
                   traced->is_class
                       ? (hs_entry){name, .kind = HS_CLASS}
                       : (hs_entry){name, .kind = HS_METHOD, .flags = HS_HOT | traced->phases});
}

static void add_source_names(hs_reading *reading, hs_symbols *symbols, const hs_traced *traced,
                             hs_dex_ref definition)
{
    hs_texts names = {0};
    if (traced->is_class)
        add_entry(reading, traced, hs_symbols_source_type(symbols, traced->name));
    else
        hs_symbols_name_method(&names, symbols, definition);
    for (size_t i = 0; i < names.count; i++)
        add_entry(reading, traced, names.items[i]);
}

/* A short trace has too few names to tell, so the app's own are asked too. */
static bool has_short_names(const hs_reading *reading, const hs_android_build *android)
{
    const hs_texts *names = &android->app.class_names.texts;
    hs_profile classes = {reading->profile.arena};
    if (android->symbols.mapping || hs_build_doubt_names(reading->build, &reading->profile))
        return true;
    for (size_t i = 0; i < names->count; i++)
        hs_profile_add(&classes, (hs_entry){names->items[i], .kind = HS_CLASS});
    hs_profile_seal(&classes);
    return hs_build_doubt_names(reading->build, &classes) != NULL;
}

typedef struct misfits {
    size_t count;
    hs_text example;
} misfits;

/* How a trace's names fit this build. */
typedef struct fit {
    size_t found;
    misfits own; /* it lacks them, and they were the app's */
    misfits all; /* those, and what may be of another app */
} fit;

static void add_misfit(misfits *list, hs_text name)
{
    if (list->count++ == 0)
        list->example = name;
}

/* A method trace has all that ran, so most of it outside the framework is the app's. WebView and
 * Play services bring their own code into a process, mostly under short names. */
static bool may_be_of_other_app(const hs_traced *traced)
{
    hs_text class = class_of(traced->name);
    return traced->calls && !may_be_of_framework(class) && !hs_descriptor_looks_minified(class) &&
           !hs_text_starts(class, HS_TEXT("Lcom/google/android/gms/"));
}

/* Nothing in a trace says which build it is of, so only what the app lacks can show that. */
static bool check_build(hs_reading *reading, const hs_android_build *android, fit names,
                        hs_error *error)
{
    hs_arena *arena = reading->profile.arena;
    const hs_build *build = reading->build;
    /* A library is traced within an app, and may be a small part of that. */
    if (names.all.count == 0 || build->is_library)
        return true;
    bool is_minified = has_short_names(reading, android);
    misfits lacked = is_minified ? names.own : names.all;
    size_t all = names.found + lacked.count;
    bool fits = lacked.count * 100 <=
                all * (is_minified ? MOST_MISFIT_PERCENT : MOST_UNMINIFIED_MISFIT_PERCENT);
    if (is_minified ? lacked.count == 0 : fits || lacked.count < LEAST_TO_SUSPECT_OTHER_APP)
        return true;
    const char *origin = is_minified ? "another build, where short names can mean other code"
                                     : "another app, or a very different build";
    const char *signs = hs_format(arena, "%s lacks %s of its %s, such as %.*s",
                                  build->apps.items[0].path, hs_format_count(arena, lacked.count),
                                  hs_format_noun(arena, all, "name"), HS_SHOW(lacked.example));
    if (fits || build->settings->force) {
        hs_warn("%s may be of %s (%s)", reading->file->path, origin, signs);
        return true;
    }
    reading->is_of_another_build = true;
    hs_error_set(error, HS_BAD_INPUT, "%s was recorded on %s", reading->file->path, origin);
    hs_error_set_detail(error, "%s", signs);
    return hs_hint(error, "record it again on this build, or convert it to text with the app and "
                          "mapping that it came from; --force takes it by name");
}

static bool take_of_app(hs_reading *reading, const hs_traced_list *code,
                        const hs_android_build *android, hs_error *error)
{
    hs_arena *arena = reading->profile.arena;
    hs_symbols symbols = hs_symbols_in(arena, &android->symbols);
    hs_names packages = list_packages(arena, &android->app);
    fit names = {0};
    for (const hs_traced *traced = code->items; traced < code->items + code->count; traced++) {
        hs_dex_ref definition;
        if (find_definition(&definition, arena, &android->app, traced)) {
            add_source_names(reading, &symbols, traced, definition);
            names.found++;
        } else if (was_of_app(traced, &android->app, &packages)) {
            add_misfit(&names.own, traced->name);
            add_misfit(&names.all, traced->name);
            if (symbols.mapping)
                ++*(traced->is_class ? &reading->foreign.classes : &reading->foreign.methods);
            else
                add_entry(reading, traced, traced->name);
        } else if (may_be_of_other_app(traced)) {
            add_misfit(&names.all, traced->name);
        }
    }
    hs_profile_seal(&reading->profile);
    if (!hs_build_check_names(reading->build, &reading->profile, "the app", error))
        return hs_fail_in(error, "%s", reading->file->path);
    return check_build(reading, android, names, error);
}

bool hs_trace_take_entries(hs_reading *reading, const hs_traced_list *code, hs_error *error)
{
    const hs_android_build *android = hs_android_build_of(reading->build);
    if (android && code->count)
        return take_of_app(reading, code, android, error);
    bool has_framework = false;
    for (size_t i = 0; i < code->count; i++) {
        add_entry(reading, &code->items[i], code->items[i].name);
        has_framework |= !code->items[i].is_own && may_be_of_framework(code->items[i].name);
    }
    hs_profile_seal(&reading->profile);
    if (has_framework)
        hs_note("%s names the framework's code too; give --app to take only the app's",
                reading->file->path);
    return true;
}
