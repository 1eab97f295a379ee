/** An action's result that leads to a change's own page. */
export const showPlan = (id: string) => ({ redirect: `/changes/${id}` });
