#include "formats/dex/apk_set.h"

#include "base/names.h"
#include "base/sort.h"

/* The forms of an app, best first. Loose APKs are universal.apk, or splits from a device. */
typedef enum form { SPLITS, LOOSE, STANDALONE, INSTANT, NO_CODE } form;

typedef struct member {
    form form;
    hs_text module;
    const char *name;
} member;

hs_text hs_apk_set_module_of(hs_text file_name)
{
    hs_text rest = hs_text_after_last(file_name, '-');
    bool is_master = hs_text_is(rest, "master.apk") || hs_text_starts(rest, HS_TEXT("master_"));
    return is_master ? hs_text_before_last(file_name, '-') : HS_TEXT("");
}

static member classify(const char *name)
{
    hs_text folder = hs_text_before_last(hs_text_of(name), '/');
    hs_text file = hs_text_after_last(hs_text_of(name), '/'), module = hs_apk_set_module_of(file);
    if (!hs_text_ends(file, HS_TEXT(".apk")))
        return (member){NO_CODE};
    if (folder.size == 0)
        return (member){LOOSE, module.size ? module : file, name};
    if (hs_text_is(folder, "system") || hs_text_is(folder, "standalones"))
        return (member){hs_text_is(folder, "system") ? SPLITS : STANDALONE, HS_TEXT("base"), name};
    if (module.size && (hs_text_is(folder, "splits") || hs_text_is(folder, "instant")))
        return (member){hs_text_is(folder, "splits") ? SPLITS : INSTANT, module, name};
    return (member){NO_CODE};
}

static int best_first(const void *left, const void *right)
{
    const member *a = left, *b = right;
    return a->form != b->form ? HS_ORDER(a->form, b->form) : strcmp(a->name, b->name);
}

hs_strings hs_apk_set_choose(hs_arena *arena, hs_zip *zip)
{
    HS_LIST(member) members = {0};
    for (size_t i = 0; i < hs_zip_count(zip); i++) {
        member found = classify(hs_zip_name(zip, i));
        if (found.form != NO_CODE)
            HS_PUSH(arena, &members, found);
    }
    HS_SORT(&members, best_first);
    hs_names modules = {arena};
    hs_strings chosen = {0};
    for (size_t i = 0; i < members.count && members.items[i].form == members.items[0].form; i++)
        if (hs_names_add(&modules, members.items[i].module) == chosen.count)
            HS_PUSH(arena, &chosen, members.items[i].name);
    return chosen;
}
