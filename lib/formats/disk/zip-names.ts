/** Whether a name from a zip has letters that could not be read. */
export const isUnreadName = (name: string) => name.includes("\uFFFD");

export const UNREAD_NAME_ADVICE =
  "Windows zipped it in a code page that the zip does not name, so its letters cannot be read. Send the folder itself, or zip it with a program that writes names in UTF-8, such as 7-Zip.";
