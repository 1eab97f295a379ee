const cookiesOf = (response: Response) =>
  response.headers
    .getSetCookie()
    .map((each) => each.split(";")[0])
    .join("; ");

/** Signs in as the form does, and returns the cookies that the browser would then send. */
export async function signIn(url: string, email: string, password: string, headers = {}) {
  const form = await fetch(`${url}/api/auth/csrf`);
  const response = await fetch(`${url}/api/auth/callback/credentials`, {
    method: "POST",
    redirect: "manual",
    headers: { cookie: cookiesOf(form), ...headers },
    body: new URLSearchParams({ ...((await form.json()) as object), email, password }),
  });
  if (response.status >= 500) throw new Error(`Signing in answered ${response.status}`);
  return cookiesOf(response);
}
