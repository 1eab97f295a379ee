export const UNPUBLISHED = {
  private: "Private",
  held: "Waits for an admin",
  blocked: "Taken down",
};
