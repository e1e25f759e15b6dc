/* Whose conventions to follow where hotset and the tools that it stands in for disagree. */
#ifndef HS_FORMATS_ART_DIALECT_H
#define HS_FORMATS_ART_DIALECT_H

typedef enum hs_dialect { HS_DIALECT_HOTSET, HS_DIALECT_PROFMAN, HS_DIALECT_PROFGEN } hs_dialect;

#endif
