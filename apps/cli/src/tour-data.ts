/** No person, thing or room here is in bAbI, so the model meets each name for the first time. */
const STORY = `Priya went to the cellar.
Priya picked up the lantern.
Omar journeyed to the porch.
Priya moved to the attic.
Priya dropped the lantern.
Priya went back to the porch.
Where is the lantern?
`;

const ISLANDS = `name:ID,:LABEL,crop,population:int
Arden,island,barley,1200
Brae,island,apples,340
Corra,island,barley,75
Dunmore,island,flax,2100
Elsay,island,apples,560
Fara,island,oats,48
Gruna,island,flax,910
Holm,island,oats,130
Inish,island,barley,680
Jorsey,island,apples,25
Keld,island,oats,1500
Lunna,island,flax,260
`;

const FERRIES = `:START_ID,:END_ID,:TYPE
Arden,Brae,ferry
Brae,Corra,ferry
Arden,Dunmore,ferry
Dunmore,Elsay,ferry
Elsay,Fara,ferry
Dunmore,Gruna,ferry
Gruna,Holm,ferry
Holm,Inish,ferry
Inish,Jorsey,ferry
Arden,Keld,ferry
Keld,Lunna,ferry
`;

/** What the tour's commands read, by path. The islands are made up. */
export const TOUR_FILES: Record<string, string> = {
  'story.txt': STORY,
  'islands/islands.csv': ISLANDS,
  'islands/ferries.csv': FERRIES,
};
