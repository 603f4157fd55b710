/* The facts about a board from which the model's features are made. */
#ifndef SP_LIFE_SURVEY_H
#define SP_LIFE_SURVEY_H

#include "life/model/graph.h"
#include "life/model/ladders.h"

typedef struct sp_chain_facts {
    sp_points stones, liberties;
    sp_point first;
    sp_color color;
    int size, liberty_count;
    int dragon; /* its index in the survey */
} sp_chain_facts;

/* Chains of one colour that the opponent cannot plainly cut apart, or that surround one small space. Eyes
 * must be counted over a dragon, since each of its chains may touch the same one. */
typedef struct sp_dragon {
    sp_chain_facts whole; /* as if it were one chain */
    int chain_count;
    int eye_points, eye_spaces; /* where it might have eyes, and in how many separate places */
} sp_dragon;

/* A connected part of the points that one colour does not hold. */
typedef struct sp_enclosure {
    uint16_t size, empty;
    uint16_t interior; /* points that do not touch that colour */
} sp_enclosure;

/* What a stone on an empty point would do. */
typedef struct sp_placing {
    uint8_t liberties; /* of its chain afterwards */
    uint8_t captured;
    uint8_t shape; /* of that chain if it is left in atari; else 0 */
} sp_placing;

typedef struct sp_survey {
    const sp_board *board;
    sp_points stones[SP_COLORS]; /* the empty points too */
    sp_chain_facts *chains;
    sp_dragon *dragons;
    int chain_count, dragon_count;
    uint16_t chain_at[SP_POINTS];
    sp_points wanted;
    sp_ladders ladders;
    /* By colour and point, filled in only for those points: */
    sp_enclosure enclosures[SP_COLORS][SP_POINTS]; /* for SP_EMPTY, the empty region */
    sp_placing placings[SP_COLORS][SP_POINTS];
    uint8_t distances[SP_COLORS][SP_POINTS]; /* steps over empty points to that colour; 0 if far */
} sp_survey;

/* Surveys the chains of `board`, and its points in `wanted`. NULL when out of memory. */
sp_survey *sp_survey_board(sp_arena *arena, const sp_board *board, const sp_points *wanted);

/* Fill in the features of a chain's two views, and of one view of an empty point. */
void sp_chain_features(uint16_t views[2][SP_VIEW_FEATURES], const sp_survey *survey,
                       const sp_chain_facts *chain);
void sp_point_features(uint16_t view[SP_VIEW_FEATURES], const sp_survey *survey, sp_point point,
                       sp_color color);
/* The same for a dragon of several chains. */
void sp_dragon_features(uint16_t views[2][SP_VIEW_FEATURES], const sp_survey *survey,
                        const sp_dragon *dragon);
/* The same for the node that stands for proved chains. */
void sp_proved_features(uint16_t views[2][SP_VIEW_FEATURES]);

enum { SP_SHAPES = 32, SP_FAR = 5, SP_LARGEST_EYE = 8 };

/* A class below SP_SHAPES that tells apart the small shapes that matter as nakade. */
int sp_shape_of(const sp_points *stones, int size);

#endif
