import { Empty } from "@/components/ui/empty";

export default function NotEmbeddable() {
  return (
    <Empty title="This ranking is not available" level={1}>
      <p>It does not exist, or it is not public.</p>
    </Empty>
  );
}
