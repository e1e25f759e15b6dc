#include "formats/art/random.h"

#include "formats/art/naming.h"

enum { LAG = 31, SHORT_LAG = 3, DISCARDED = 310 };
enum { ID_COUNT = 65535, FAVOURED_IDS = 10000 };

/* The GNU C library's rand(), so that a seed gives the same profile on every system. */
typedef struct generator {
    uint32_t state[LAG];
    size_t at;
} generator;

static uint32_t draw(generator *random)
{
    uint32_t *next = &random->state[(random->at + SHORT_LAG) % LAG];
    *next += random->state[random->at];
    random->at = (random->at + 1) % LAG;
    return *next >> 1;
}

static generator seeded(uint32_t seed)
{
    generator random = {{seed ? seed : 1}};
    for (size_t i = 1; i < LAG; i++) {
        int64_t next = 16807 * (int64_t)(int32_t)random.state[i - 1] % INT32_MAX;
        random.state[i] = (uint32_t)(next < 0 ? next + INT32_MAX : next);
    }
    for (size_t i = 0; i < DISCARDED; i++)
        draw(&random);
    return random;
}

static unsigned flags_by_parity(uint32_t number)
{
    return HS_HOT | (number % 2 ? HS_POST_STARTUP : HS_STARTUP);
}

static uint32_t draw_id(generator *random, uint32_t number, uint32_t count)
{
    uint32_t id = draw(random) % ID_COUNT;
    return number < count / 2 ? id % FAVOURED_IDS : id;
}

bool hs_art_randomise(hs_art_profile *profile, const hs_art_random_options *options,
                      hs_error *error)
{
    hs_arena *arena = profile->arena;
    generator random = seeded(options->seed);
    uint32_t methods = ID_COUNT * options->method_percent / 100;
    uint32_t classes = ID_COUNT * options->class_percent / 100;
    for (uint32_t number = 1, position; number <= options->dex_count; number++) {
        const char *key =
            number == 1 ? "base.apk" : hs_format(arena, "base.apk!classes%u.dex", number);
        hs_art_dex like = {hs_text_of(key), 0, ID_COUNT, ID_COUNT};
        if (!hs_art_add_dex(&position, profile, &like, error))
            return false;
        hs_art_dex *entry = &profile->dexes.items[position];
        for (uint32_t i = 0; i < methods; i++)
            hs_art_add_method(entry, arena, draw_id(&random, i, methods), flags_by_parity(i));
        for (uint32_t i = 0; i < classes; i++)
            hs_bits_add(&entry->classes, arena, draw_id(&random, i, classes));
    }
    return true;
}

/* Picks exactly `percent` of the numbers below `count`, each with the same probability. */
static hs_bits pick(generator *random, hs_arena *arena, uint32_t count, uint32_t percent)
{
    hs_bits picked = {0};
    for (uint32_t i = 0, wanted = count * percent / 100; i < count; i++) {
        if (draw(random) % (count - i) < wanted) {
            hs_bits_add(&picked, arena, i);
            wanted--;
        }
    }
    return picked;
}

bool hs_art_randomise_app(hs_art_profile *profile, const hs_app *app,
                          const hs_art_random_options *options, hs_error *error)
{
    hs_arena *arena = profile->arena;
    generator random = seeded(options->seed);
    for (uint32_t i = 0, position; i < app->dexes.count; i++) {
        const hs_dex *dex = hs_app_dex_at(app, i);
        hs_art_dex like = hs_art_dex_of(&app->dexes.items[i]);
        like.key = hs_text_of(app->dexes.items[i].location);
        if (!hs_art_add_dex(&position, profile, &like, error))
            return false;
        hs_art_dex *entry = &profile->dexes.items[position];
        hs_bits classes = pick(&random, arena, dex->classes.count, options->class_percent);
        hs_bits methods = pick(&random, arena, dex->methods.count, options->method_percent);
        HS_EACH_BIT (class, &classes)
            if (hs_dex_class_at(dex, class).type < HS_ART_NO_TYPE)
                hs_bits_add(&entry->classes, arena, hs_dex_class_at(dex, class).type);
        HS_EACH_BIT (method, &methods)
            hs_art_add_method(entry, arena, method, flags_by_parity(method));
    }
    return true;
}
