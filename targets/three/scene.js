// ${name}: its meshes, particles and lights. Exported by limn.
// You may use and change this file with no conditions.
import * as THREE from 'three';

@include objects.js

const lights = [
  @insert lights
];

const meshes = {
  @insert meshes
};

const objects = [
  @insert objects
];
