/** Geometry that is written anew for each frame, into GPU buffers that are kept. */

import {
  BufferAttribute,
  BufferGeometry,
  DynamicDrawUsage,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  Sphere,
} from "three";

export class Batch {
  readonly geometry = new BufferGeometry();
  vertices = new Float32Array();
  indices = new Uint32Array();
  /** How many vertices the last frame wrote. */
  count = 0;
  /** Numbers for each vertex. */
  readonly stride: number;
  private readonly layout: Readonly<Record<string, number>>;
  private readonly indicesPerVertex: number;
  private readonly leastCapacity: number;
  private buffer = new InterleavedBuffer(this.vertices, 1);

  /** `layout` names the attributes with their sizes, in the order they are written. */
  constructor(layout: Record<string, number>, indicesPerVertex: number, leastCapacity: number) {
    this.layout = layout;
    this.stride = Object.values(layout).reduce((sum, size) => sum + size);
    this.indicesPerVertex = indicesPerVertex;
    this.leastCapacity = leastCapacity;
    // Nothing is culled or sorted by it; this only keeps three.js from computing one.
    this.geometry.boundingSphere = new Sphere();
    this.geometry.setDrawRange(0, 0);
  }

  get bytes(): number {
    return this.vertices.byteLength + this.indices.byteLength;
  }

  /** Make room for this many vertices. What was written before may be lost. */
  reserve(count: number): void {
    if (count * this.stride <= this.vertices.length) return;
    const capacity = Math.max(this.leastCapacity, 2 ** Math.ceil(Math.log2(count)));
    this.geometry.dispose();
    this.vertices = new Float32Array(capacity * this.stride);
    this.buffer = new InterleavedBuffer(this.vertices, this.stride).setUsage(DynamicDrawUsage);
    let offset = 0;
    for (const [name, size] of Object.entries(this.layout)) {
      this.geometry.setAttribute(name, new InterleavedBufferAttribute(this.buffer, size, offset));
      offset += size;
    }
    if (this.indicesPerVertex) {
      this.indices = new Uint32Array(capacity * this.indicesPerVertex);
      this.geometry.setIndex(new BufferAttribute(this.indices, 1).setUsage(DynamicDrawUsage));
    }
  }

  /** Send the vertices and indices just written. */
  commit(count: number, indexCount = 0): void {
    const { index } = this.geometry;
    this.count = count;
    this.geometry.setDrawRange(0, index ? indexCount : count);
    if (count === 0) return;
    send(this.buffer, count * this.stride);
    if (index) send(index, indexCount);
  }
}

function send(buffer: InterleavedBuffer | BufferAttribute, length: number): void {
  buffer.clearUpdateRanges();
  buffer.addUpdateRange(0, length);
  buffer.needsUpdate = true;
}
