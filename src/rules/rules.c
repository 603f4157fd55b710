#include "shinpan/rules.h"

#include <string.h>

#include "base/text.h"

typedef struct preset {
    const char *names; /* every accepted name, in lower case with letters and digits only, between spaces */
    sp_rules rules;
} preset;

enum { CHINESE, JAPANESE };

/* Unnamed options are zero: area, simple ko, no suicide, no compensation, play on in turn, forfeit. */
#define AGA_FAMILY                                                                                \
    .seki_territory = true, .handicap_compensation = SP_COMPENSATE_N_LESS_1, .pass_stones = true, \
    .illegal_move_penalty = SP_PENALTY_PASS, .even_komi = 15, .handicap_komi = 1
#define JAPANESE_FAMILY                                                        \
    .scoring = SP_SCORING_TERRITORY, .handicap_compensation = SP_COMPENSATE_N, \
    .resumption = SP_RESUME_OPPONENT, .cycle_voids = true, .even_komi = 13, .handicap_komi = 1
#define SIMPLE_FAMILY .ko = SP_KO_POSITIONAL, .seki_territory = true, .even_komi = 13, .handicap_komi = 1

static const preset PRESETS[] = {
    [CHINESE] = {" chinese china cn zh chn chineseogs chinesekgs ",
                 {"chinese", "Chinese", .ko = SP_KO_POSITIONAL, .handicap_compensation = SP_COMPENSATE_N,
                  .resumption = SP_RESUME_CLAIMANT, .illegal_move_penalty = SP_PENALTY_PASS,
                  .cycle_voids = true, .even_komi = 15, .handicap_komi = 1}},
    [JAPANESE] = {" japanese japan jp ja jpn nihonkiin ",
                  {"japanese", "Japanese", JAPANESE_FAMILY, .life_test = SP_LIFE_PASS_FOR_KO}},
    {" korean korea kr ko kor ", {"korean", "Korean", JAPANESE_FAMILY, .life_test = SP_LIFE_HYPOTHETICAL}},
    {" aga american us usa ", {"aga", "AGA", AGA_FAMILY, .ko = SP_KO_SITUATIONAL}},
    {" bga british uk ", {"bga", "BGA", AGA_FAMILY, .ko = SP_KO_NATURAL_SITUATIONAL}},
    {" french france fr ffg ", {"french", "French", AGA_FAMILY, .ko = SP_KO_NATURAL_SITUATIONAL}},
    {" newzealand nz ", {"new-zealand", "NZ", .ko = SP_KO_SITUATIONAL, .suicide = true, .even_komi = 14}},
    {" ing goe ings sst ingsst inggoe ",
     {"ing", "GOE", .ko = SP_KO_POSITIONAL, .suicide = true, .black_wins_ties = true, .even_komi = 15,
      .handicap_komi = 1}},
    {" tromptaylor tt tromp ",
     {"tromp-taylor", "Tromp-Taylor", .ko = SP_KO_POSITIONAL, .suicide = true, .life_test = SP_LIFE_ALL_ALIVE,
      .even_komi = 15, .handicap_komi = 1}},
    {" simplearea ", {"simple-area", "simple-area", SIMPLE_FAMILY}},
    {" simpleterritory ",
     {"simple-territory", "simple-territory", SIMPLE_FAMILY, .scoring = SP_SCORING_TERRITORY}},
    {" capture capturego atari atarigo firstcapture ",
     {"capture", "Capture", .scoring = SP_SCORING_CAPTURE, .ko = SP_KO_POSITIONAL}},
};

const sp_rules *sp_rules_preset(size_t index)
{
    return index < SP_COUNT(PRESETS) ? &PRESETS[index].rules : NULL;
}

const sp_rules *sp_rules_find(sp_text name)
{
    char word[32] = " ";
    size_t length = 1;
    for (size_t i = 0; i < name.length; i++) {
        char c = name.data[i];
        if (c == '\0' || length + 2 == sizeof word)
            return NULL;
        if (!sp_is_space(c) && !strchr("-_.'", c))
            word[length++] = sp_lower(c);
    }
    const size_t suffix = strlen("rules");
    if (length > suffix + 1 && strcmp(word + length - suffix, "rules") == 0)
        length -= suffix;
    memcpy(word + length, " ", 2);
    for (size_t i = 0; i < SP_COUNT(PRESETS); i++)
        if (strstr(PRESETS[i].names, word))
            return &PRESETS[i].rules;
    return NULL;
}

const sp_rules *sp_rules_default(void)
{
    return &PRESETS[CHINESE].rules;
}

const sp_rules *sp_rules_for_komi(int komi)
{
    return &PRESETS[komi >= 14 ? CHINESE : JAPANESE].rules;
}

/* Each option's field, and the names of its values in the order of its enum. */
#define EACH_OPTION(CHOICE, FLAG)                                            \
    CHOICE(scoring, "area", "territory", "capture")                          \
    CHOICE(ko, "simple", "positional", "situational", "natural-situational") \
    FLAG(suicide)                                                            \
    FLAG(seki_territory)                                                     \
    CHOICE(handicap_compensation, "none", "n", "n-1")                        \
    FLAG(pass_stones)                                                        \
    CHOICE(life_test, "play-on", "hypothetical", "pass-for-ko", "all-alive") \
    CHOICE(resumption, "in-turn", "opponent", "claimant")                    \
    CHOICE(illegal_move_penalty, "forfeit", "pass")                          \
    FLAG(cycle_voids)                                                        \
    FLAG(black_wins_ties)

#define CHOICE_ROW(field, ...) {{#field, {__VA_ARGS__}, false}, offsetof(sp_rules, field)},
#define FLAG_ROW(field) {{#field, {"false", "true"}, true}, offsetof(sp_rules, field)},

static const struct {
    sp_rule_option option;
    size_t offset;
} OPTIONS[] = {EACH_OPTION(CHOICE_ROW, FLAG_ROW)};

_Static_assert(sizeof(sp_ko) == sizeof(int), "an option that is not a flag is read as an int");

int sp_rules_komi(const sp_rules *rules, int handicap)
{
    return handicap ? rules->handicap_komi : rules->even_komi;
}

const sp_rule_option *sp_rules_option(size_t index)
{
    return index < SP_COUNT(OPTIONS) ? &OPTIONS[index].option : NULL;
}

int sp_rules_get(const sp_rules *rules, size_t option)
{
    const void *field = (const char *)rules + OPTIONS[option].offset;
    return OPTIONS[option].option.is_flag ? *(const bool *)field : *(const int *)field;
}

void sp_rules_set(sp_rules *rules, size_t option, int value)
{
    void *field = (char *)rules + OPTIONS[option].offset;
    if (OPTIONS[option].option.is_flag)
        *(bool *)field = value;
    else
        *(int *)field = value;
}
